// JupyterLite's kernel takes this file for Pyodide's. It starts the real Pyodide with the site's
// packages, and tells the page how that goes. packages.json is written by wheels.py.

import { keepFiles } from "./kept.mjs";

// What every notebook needs. These download together, while Python starts.
const FIRST = `micropip ipython comm jedi parso traitlets pygments prompt-toolkit wcwidth decorator
  stack-data executing asttokens pure-eval ipywidgets lazy-loader numpy teachkit`.split(/\s+/);

const here = (name) => new URL(name, import.meta.url).href;

async function get(url, cache = "no-cache") {
  const response = await fetch(url, { cache });
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response;
}

// An import cannot wait for a promise. Only the kernel's own thread stands still here.
function getNow(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`${url}: ${request.status}`);
  return request.response;
}

export async function loadPyodide({ pageId = "", ...options }) {
  const page = new BroadcastChannel(`teachkit ${pageId}`);
  try {
    return await start(options, (state, name) => page.postMessage({ state, name }));
  } catch (error) {
    page.postMessage({ state: "failed" });
    throw error;
  }
}

async function start(options, tell) {
  const site = await (await get(here("packages.json"))).json();
  const indexURL = here(site.runtime);
  const [runtime, lock, hook] = await Promise.all([
    import(`${indexURL}pyodide.mjs`),
    get(`${indexURL}pyodide-lock.json`, "default").then((response) => response.json()),
    get(here("on_demand.py")).then((response) => response.text()),
  ]);
  for (const entry of Object.values(lock.packages)) {
    entry.file_name = site.distribution + entry.file_name;
  }
  for (const [name, entry] of Object.entries(site.carried)) {
    lock.packages[name] = { ...entry, file_name: here(entry.file_name) };
  }
  lock.packages.pandas.depends.push("teachkit-tables");
  const ours = { indexURL, lockFileContents: lock, packages: FIRST };
  const pyodide = await runtime.loadPyodide({ ...options, ...ours });
  const missing = FIRST.filter((name) => !pyodide.loadedPackages[name]);
  if (missing.length) throw new Error(`Could not download ${missing}`);
  const install = installer(pyodide, lock.packages, site.on_demand, tell);
  pyodide.runPython(`${hook}\nOnDemand`, { globals: pyodide.toPy({}) })(install);
  await keepFiles(pyodide.FS, () => tell("unsaved"));
  return pyodide;
}

// A function that installs the package behind a module, and returns what went wrong, if anything.
function installer(pyodide, packages, offered, tell) {
  const extractDir = pyodide.runPython("__import__('site').getsitepackages()[0]");
  function unpack(name) {
    const entry = packages[name.toLowerCase().replaceAll("_", "-")];
    if (pyodide.loadedPackages[entry.name]) return;
    entry.depends.forEach(unpack);
    pyodide.unpackArchive(getNow(entry.file_name), "wheel", { extractDir });
    pyodide.loadedPackages[entry.name] = "default channel";
  }
  return (module) => {
    const name = offered.find((name) => packages[name].imports.includes(module));
    if (!name) return "";
    tell("downloading", name);
    try {
      unpack(name);
    } catch (error) {
      console.error(error);
      tell("missing", name);
      return `${name} could not be downloaded. Check your connection, and try again.`;
    }
    tell("downloaded", name);
    return "";
  };
}
