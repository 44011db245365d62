// The page around a notebook: it says how Python is doing, keeps the learner's work, and shows
// a no-code notebook as tabs.

import { forgetFiles, HOME } from "../python/kept.mjs";

const PATIENCE = 90_000; // milliseconds before a slow start is reported
const SAVE_AFTER = 400; // milliseconds without a change
const KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel";
const DRIVE = "@jupyterlite/application-extension:service-worker-manager";
const ADVICE = "Check your connection, and reload the page. Your work is safe. If it happens again, try another network or an up-to-date browser.";
const NOTICES = {
  loading: () => "Python is loading. The first visit takes longest.",
  slow: () => `Python is still loading. ${ADVICE}`,
  failed: () => `Python could not start. ${ADVICE}`,
  ready: () => `Python is ready.${noCode ? "" : " It remembers nothing yet, so run the cells from the top."}`,
  downloading: (name) => `Downloading ${name}…`,
  downloaded: (name) => `Downloaded ${name}.`,
  missing: (name) => `${name} could not be downloaded. Check your connection, and try again.`,
  unsaved: () => "This browser could not save your work. Click Download to keep it.",
};

const noCode = /path=pages(\/|%2F)/.test(location.search);
const element = (name) => document.getElementById(`course-${name}`);
const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
const state = () => element("notice").dataset.state;

function notify(state, name) {
  element("notice").dataset.state = state;
  element("notice").textContent = NOTICES[state](name);
}

// Start JupyterLite, with the options that start.mjs needs from this page.
async function openNotebook() {
  const pageId = String(Math.random());
  new BroadcastChannel(`teachkit ${pageId}`).onmessage = ({ data }) => notify(data.state, data.name);
  await import("../config-utils.js");
  const script = document.getElementById("jupyter-config-data");
  const config = JSON.parse(script.textContent);
  const path = new URLSearchParams(location.search).get("path");
  config.litePluginSettings[KERNEL].loadPyodideOptions = {
    pageId,
    env: {
      JPY_SESSION_NAME: `${HOME}/${path.split("/").pop()}`,
      JUPYTER_WIDGETS_ECHO: "0", // no other page shares this kernel, and an echo delays a slider
    },
    packages: ["micropip", "ipython", "comm", "jedi"], // start.mjs loads them, so the kernel need not
  };
  script.textContent = JSON.stringify(config);
  while (!window.jupyterapp) await pause(20);
  startPython(path).catch(console.warn);
  while (!jupyterapp.shell.currentWidget?.context) await pause(50);
  await jupyterapp.shell.currentWidget.context.ready;
  return jupyterapp.shell.currentWidget;
}

// Left alone, Python would start only after the notebook is drawn. The notebook joins this session.
async function startPython(path) {
  await jupyterapp.started;
  await jupyterapp.pluginRegistry._plugins.get(DRIVE).service.ready; // or Python would see no files
  const session = { path, name: path.split("/").pop(), type: "notebook", kernel: { name: "python" } };
  (await jupyterapp.serviceManager.sessions.startNew(session)).dispose();
}

function watchKernel(session) {
  function update() {
    const status = session.session?.kernel?.status;
    if (status === "restarting") notify("loading");
    if (status === "idle" && ["loading", "slow"].includes(state())) notify("ready");
  }
  session.statusChanged.connect(update);
  update();
}

// Only a notebook whose cells have changed is saved. The others follow a new build of the site.
function keepWork({ context, model }) {
  const cells = () => JSON.stringify(model.toJSON().cells);
  let saved = cells();
  let timer;
  async function save() {
    const now = cells();
    if (now === saved) return void (model.dirty = false);
    await context.save();
    saved = now;
  }
  model.contentChanged.connect(() => {
    clearTimeout(timer);
    timer = setTimeout(() => save().catch(() => notify("unsaved")), SAVE_AFTER);
  });
}

function download({ context, model }) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([model.toString()], { type: "application/x-ipynb+json" }));
  link.download = context.path.split("/").pop();
  link.click();
}

// Deleting the browser's copy uncovers the site's own.
async function reset(panel) {
  if (!confirm("Erase your work in this notebook, and bring back the original?")) return;
  const { path } = panel.context;
  panel.model.dirty = false;
  panel.dispose();
  await forgetFiles(path);
  await jupyterapp.serviceManager.contents.delete(path);
  location.reload();
}

async function addButtons(panel) {
  element("download").onclick = () => download(panel);
  element("download").hidden = false;
  const { content: originals } = await (await fetch("../api/contents/all.json")).json();
  element("reset").onclick = () => reset(panel);
  panel.context.pathChanged.connect(() => (element("reset").hidden = true));
  element("reset").hidden = !originals.some(({ path }) => path === panel.context.path);
}

// Each cell is a tab, which runs when it is first chosen. Only its output is shown, outside the
// notebook, which stays hidden and is never saved.
function showTabs(panel, { title, introduction }, chosen) {
  const cells = panel.content.widgets;
  const started = new Set();
  async function choose(cell) {
    history.replaceState(null, "", `#${cell.model.id}`);
    cells.forEach((each, place) => {
      element("tabs").children[place].setAttribute("aria-pressed", each === cell);
    });
    const show = () => element("output").replaceChildren(cell.outputArea.node);
    show();
    if (started.has(cell)) return;
    started.add(cell);
    await panel.sessionContext.ready;
    await cell.constructor.execute(cell, panel.sessionContext);
    await cell.ready; // a cell that is drawn late takes its output back
    if (location.hash === `#${cell.model.id}`) show();
  }
  for (const cell of cells) {
    const button = element("tabs").appendChild(document.createElement("button"));
    button.textContent = cell.model.getMetadata("tab");
    button.onclick = () => choose(cell);
  }
  element("title").textContent = title;
  element("introduction").textContent = introduction;
  element("tabs").hidden = cells.length === 1;
  element("page").hidden = false;
  panel.model.stateChanged.connect(() => (panel.model.dirty = false));
  panel.model.dirty = false;
  choose(cells.find((cell) => `#${cell.model.id}` === chosen) ?? cells[0]);
}

async function main() {
  // A forced reload bypasses the service worker, through which Python reaches the browser's files.
  const worker = await navigator.serviceWorker?.getRegistration().catch(() => null);
  if (worker?.active?.state === "activated" && !navigator.serviceWorker.controller) {
    return location.reload();
  }
  document.body.classList.toggle("course-no-code", noCode);
  notify("loading");
  setTimeout(() => state() === "loading" && notify("slow"), PATIENCE);
  const { hash } = location;
  const panel = await openNotebook();
  watchKernel(panel.sessionContext);
  const page = panel.model.getMetadata("no_code");
  if (page) return showTabs(panel, page, hash);
  keepWork(panel);
  await addButtons(panel);
}

main().catch((error) => {
  console.error(error);
  notify("failed");
});
