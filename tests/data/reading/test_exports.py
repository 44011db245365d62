"""Exports as tills and shops write them. Each is read rightly or asked about, and never misread."""

import csv
import io
import random
from collections import Counter

import pytest

import teachkit as tk

ROLES = "tid item shop day customer qty price group line"
LANGUAGES = [  # an encoding, the headings for ROLES, the goods, and a word for the total
    ("cp1252", "Receipt No,Product,Store,Date,Customer ID,Qty,Price,Category,Line",
     "whole milk,rye bread,tea,jam,eggs,oats,rice,salt,green tea,butter,cheese,soap", "Total"),
    ("utf-8-sig", "Ref,What,Site,When,Card,N,Each,Kind,Pos",
     "Cola 330ml,Cola 1l,crisps,nuts,gum,water,pen,map,bun,fig,ice,pie", "Sum"),
    ("ascii", "Nota,Barang,Toko,Tanggal,Kartu,Jumlah,Harga,Jenis,Baris",
     ",".join(f"B{n}" for n in range(12)), "Semua"),
    ("cp1252", "Bon,Artikel,Filiale,Datum,Kunde,Menge,Preis,Gruppe,Pos",
     "Käse,Brötchen,Milch,Äpfel,Müsli,Tee,Öl,Eier,Süßrahm,Reis,Salz,Bier", "Summe"),
    ("cp1252", "Ticket,Libellé,Magasin,Jour,Carte,Qté,Prix,Rayon,Ligne",
     "café,crème fraîche,thé,pain,pâté,lait,bière,riz,sel,pêches,beurre,blé", "Somme"),
    ("cp1251", "Чек,Товар,Магазин,Дата,Клиент,Количество,Цена,Группа,Строка",
     "хлеб,молоко,сыр,чай,масло,сахар,соль,рис,яйца,кофе,мыло,вода", "Итого"),
    ("gbk", "单据,品名,门店,时间,卡号,件数,单价,类别,行",
     "牛奶,面包,鸡蛋,啤酒,尿布,可乐,绿茶,果酱,大米,酱油,苹果,香蕉", "合计"),
    ("big5", "單據,品名,門市,時間,卡號,件數,單價,類別,行",
     "牛奶,麵包,雞蛋,啤酒,尿布,可樂,綠茶,果醬,白米,醬油,蘋果,香蕉", "總計"),
    ("utf-16", "영수증,메뉴,매장,일시,카드,개수,단가,분류,줄",
     "우유,빵,계란,맥주,기저귀,콜라,라면,김치,두부,사과,녹차,소금", "합계"),
]  # fmt: skip


def sales(dice, goods, restart):
    """Each basket, with its receipt number, shop, day and customer, in the order of time."""
    shops = dice.choice([["North", "South"], ["1", "2", "3"], ["S01", "S02"]])
    form, counters = dice.choice(["{}", "70{:02}", "R-{:04}"]), Counter()
    total = dice.choice([12, 40, 150])
    for n in range(total):
        facts = {"shop": dice.choice(shops), "day": f"2024-03-0{1 + 3 * n // total}"}
        counter = tuple(facts[role] for role in restart)
        counters[counter] += 1
        facts["tid"] = form.format(counters[counter])
        facts["customer"] = str(500 + dice.randrange(total // 2))
        yield facts, dice.sample(goods, dice.choice([1, 2, 2, 3, 4, 5]))


def export(seed):
    """The bytes of a file, and the baskets that it holds."""
    dice = random.Random(seed)
    encoding, headings, goods, total = dice.choice(LANGUAGES)
    heading, goods = dict(zip(ROLES.split(), headings.split(","))), goods.split(",")
    layout = dice.choice(["long"] * 4 + ["list", "onehot", "slots", "bare"])
    restart = dice.choice([[], [], [], ["shop"], ["day"], ["shop", "day"]])
    sold, sep = list(sales(dice, goods, restart)), dice.choice(",;\t")
    order = dice.choice([[], [], ["shop"], ["customer"], ["tid"]])
    sold.sort(key=lambda sale: [sale[0][role] for role in order])
    extras = ["shop", "day", "customer"] + (["qty", "price", "group", "line"] * (layout == "long"))
    roles = list(dict.fromkeys(["tid", *restart, *dice.sample(extras, dice.randrange(4))]))
    if layout in ("long", "list"):
        roles.append("item")
        dice.shuffle(roles)
    rows, inner = [[heading[role] for role in roles]], dice.choice([",", ", ", "|", ";"])
    for facts, basket in sold:
        if layout == "long":
            for line, item in enumerate(basket, 1):
                price = f"{goods.index(item) % 7}.49".replace(".", "," if sep == ";" else ".")
                more = {"item": item, "line": line, "qty": dice.choice("11123"), "price": price}
                more["group"] = ["Food", "Drink", "Home"][goods.index(item) % 3]
                rows.append([(facts | more)[role] for role in roles])
            continue
        cells = {"onehot": [int(item in basket) for item in goods], "list": []}.get(layout, basket)
        row = [(facts | {"item": inner.join(basket)})[role] for role in roles]
        rows.append(cells if layout == "bare" else row + cells)
    rows[0] += {"onehot": goods, "slots": [f"{heading['item']} {n}" for n in "12345"]}.get(
        layout, []
    )
    title = dice.choice(
        [[], [], [["Export 2024-04-01"], []], [["Corner shop"], ["Till:", "all"], []]]
    )
    ends = [
        [],
        [],
        [[total, *[""] * (len(rows[0]) - 2), "987.50"]],
        [[], ["Printed 2024-04-01 09:00"]],
    ]
    rows = rows[1:] if layout == "bare" else title + rows + dice.choice(ends)
    file = io.StringIO()
    csv.writer(file, delimiter=sep).writerows(rows)
    return file.getvalue().encode(encoding), [set(basket) for _, basket in sold]


def outcome(path, seed):
    data, baskets = export(seed)
    path.write_bytes(data)
    try:
        return "read" if list(tk.read_baskets(path)) == baskets else "misread"
    except tk.InputError as error:
        offered = [list(tk.read_baskets(path, **options)) for options in error.readings[:3]]
        return "asked well" if baskets in offered else "asked badly"


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    path = tmp_path_factory.mktemp("exports") / "export.csv"
    return {seed: outcome(path, seed) for seed in [*range(300), 1165, 1582]}


def test_no_export_is_misread(outcomes):
    assert [seed for seed in outcomes if outcomes[seed] == "misread"] == []


def test_nine_in_ten_are_read_after_one_question_at_most(outcomes):
    tally = Counter(outcomes.values())
    assert tally["read"] + tally["asked well"] >= 0.9 * len(outcomes)
    assert tally["read"] >= 0.3 * len(outcomes)  # half of them have numbers that restart
