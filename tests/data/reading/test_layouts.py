"""Files that leave no doubt, and files that must be asked about."""

import csv
import io
import pickle
import re
import subprocess
import sys
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import teachkit as tk

SHOP = [{"milk", "bread"}, {"tea"}, {"milk", "bread", "eggs"}, {"eggs", "tea"}]
ROWS = "milk,bread/tea/milk,bread,eggs/eggs,tea"
LONG = "1,milk/1,bread/2,tea/3,milk/3,bread/3,eggs/4,eggs/4,tea"
HOT = "1,1,0,0/0,0,0,1/1,1,1,0/0,0,1,1"
NAMES = "milk,bread,eggs,tea"


def labelled(rows, labels):
    return "/".join(f"{label},{row}" for label, row in zip(labels, rows.split("/")))


def ending(rows, labels):
    return "/".join(f"{row},{label}" for label, row in zip(labels, rows.split("/")))


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    """Read some text as a file. A slash stands for the end of a line."""
    path = tmp_path_factory.mktemp("files") / "shop's.csv"

    def read(text, **options):
        path.write_text(text.replace("/", "\n"), "utf-8")
        return tk.read_baskets(path, **options)

    return read


def offers(read, text, **options):
    """The baskets from each call that the question shows."""
    with pytest.raises(tk.InputError) as error:
        read(text, **options)
    calls = re.findall(r"(?m)^tk\.read_baskets\(.*", str(error.value))
    found = [list(eval(call)) for call in calls]
    assert calls and found == [list(read(text, **each)) for each in error.value.readings]
    return found


@pytest.mark.parametrize(
    "text",
    [
        ROWS,
        *(ROWS.replace(",", sep) for sep in (";", "\t", " ", "   ", "|", " , ", "，", "\xa0")),
        "milk,bread,/tea,,/,,/milk,bread,eggs/eggs,tea,/,,/",
        " milk,bread,milk//tea /  /milk ,bread,eggs/eggs,tea",
        '"milk,bread"/"tea"/"milk,bread,eggs"/"eggs,tea"',
        '"milk" , "bread" /"tea"/"milk","bread","eggs"/"eggs","tea"',
        "['milk', 'bread']/['tea']/['milk', 'bread', 'eggs']/['eggs', 'tea']",
        "{milk,bread}/{tea}/{milk,bread,eggs}/{eggs,tea}",
        "T1: milk, bread/T2: tea/T3: milk, bread, eggs/T4: eggs, tea",
        'Items/"milk,bread"/tea/"milk,bread,eggs"/"eggs,tea"',
        'TID,Items/1,"milk, bread"/2,tea/3,"milk, bread, eggs"/4,"eggs, tea"',
        "TID,Items/1,milk;bread/2,tea/3,milk;bread;eggs/4,eggs;tea",
        "TID,Items/1,milk bread/2,tea/3,milk bread eggs/4,eggs tea",
        "1\tmilk,bread/2\ttea/3\tmilk,bread,eggs/4\teggs,tea",
        "TID,Items/" + labelled(ROWS, "1234"),
        labelled(ROWS, ["T1", "T2", "T3", "T4"]),
        labelled(ROWS, "0123"),
        "0,1,2/" + ROWS,
        ",0,1,2/" + labelled(ROWS, "0123"),
        "Item(s),Item 1,Item 2,Item 3/" + labelled(ROWS, "2132"),
        "Corner shop March 2024//" + ROWS,
        "Sales report/" + ROWS,
        "# from the till/" + ROWS.replace(",", " "),
        "sep=;/" + ROWS.replace(",", ";"),
        "```csv/" + ROWS + "/```",
        "order,item/" + LONG,
        "id,Goods/" + LONG,
        "customer,day,item/" + labelled(LONG, "xxxxxxxx"),
        'tid,items/x,"milk,bread"/2,tea/3,"milk,bread,eggs"/4,"eggs,tea"',
        "no,lista/1,milk،bread/2,tea/3,milk،bread،eggs/4,eggs،tea",
        LONG,
        "Bon,Ware/" + LONG,
        "Bon,Ware/" + LONG + "/Summe,8//Gedruckt am 1.4.2024",
        "Bon,Ware,Preis/Nr,Name,EUR/" + ending(LONG, ["2.5"] * 8),
        re.sub(r"(\d),(\w+)", r"\2,\1", LONG),
        "order,sku,product/" + re.sub(r",(\w)", lambda m: f",X{ord(m[1])},{m[1]}", LONG),
        "order,item/" + LONG.replace("3,milk", "３,ｍｉｌｋ"),
        ending('"milk,bread"/tea/"milk,bread,eggs"/"eggs,tea"', "1234"),
        '"k1,milk,bread"/"k2,tea"/"k3,milk,bread,eggs"/"k4,eggs,tea"',
        "'milk','bread'/'tea'/'milk','bread','eggs'/'eggs','tea'",
        "no,title,styles/1,A (1981),milk|bread/2,B,tea/3,C,milk|bread|eggs/4,D,eggs|tea",
        'TID,Items/none,"milk,bread"/2,tea/3,"milk,bread,eggs"/last,"eggs,tea"',
        "1:milk,bread/2:tea/3:milk,bread,eggs/4:eggs,tea",
        "1. milk, bread/2. tea/3. milk, bread, eggs/4. eggs, tea",
        "T1 {milk, bread}/T2 {tea}/T3 {milk, bread, eggs}/T4 {eggs, tea}",
        "milk bread/tea/# second week/milk bread eggs/eggs tea",
        "order,item/" + LONG + "/Total,8",
        "100 milk, bread/200 tea/300 milk, bread, eggs/400 eggs, tea",
        "订单号,商品名称/" + LONG,
        "order,item/1,milk/1,bread/2,tea/order,item/3,milk/3,bread/3,eggs/4,eggs/4,tea",
        "Corner shop/Exported,today//Order ID,Product Name/-,-/" + LONG,
        ",order,item/" + labelled(LONG, range(8)),
        "order,item/" + labelled(LONG, range(1, 9)),
        "Shop/,order,item/" + labelled(LONG, [""] * 8),
        "price;invoice;product/" + labelled(LONG, ["2.5"] * 8).replace(",", ";").replace(".", ","),
        f"{NAMES}/{HOT}",
        f"{NAMES}/{HOT}".replace("1", "TRUE").replace("0", "False"),
        f"{NAMES}/{HOT}".replace("0", "").replace("1", "1.0"),
        f"Corner shop/{NAMES}/{HOT}",
        f",{NAMES}/" + labelled(HOT, "0123"),
        f"who,{NAMES}/" + labelled(HOT, "abcd"),
    ],
)
def test_no_option_is_needed(read, text):
    assert list(read(text)) == SHOP


@pytest.mark.parametrize(
    "text",
    [
        "who,what/" + re.sub(r"\d", lambda digit: "pqrst"[int(digit[0])], LONG),
        "first,second,third/" + ROWS,
        "Groceries//" + ROWS,
        labelled(ROWS, ["Ann", "Bo", "Cy", "Di"]),
        ending(ROWS, ["T1", "T2", "T3", "T4"]),
        ending(ROWS, "1234"),
        ending("milk,bread,/tea,,/milk,bread,eggs/eggs,tea,", "1234"),
        "date,receipt,item/" + labelled(LONG.replace("3,", "1,"), "aaabbbbb"),
        'who,items/c0,"milk,bread"/c1,tea/c2,"milk,bread,eggs"/c0,"eggs,tea"',
        f"{NAMES}/{HOT}".replace("1", "yes").replace("0", "no"),
        f"{NAMES}/{HOT}".replace("1", "3"),
        f"{NAMES}/{HOT}".replace("1", "x").replace("0", ""),
        "order,item/" + re.sub(r"(\d),(bread|eggs/4|tea$)", r",\2", LONG),
        "milk,bread,NA/tea,NA,NA/milk,bread,eggs/eggs,tea,NA",
        "1 5 2 milk bread/1 9 1 tea/2 5 3 milk bread eggs/3 7 2 eggs tea",
        ROWS.replace(",", "#"),
        "milk bread -1/tea -1/milk bread eggs -1/eggs tea -1",
        "milk -1 bread/tea/milk -1 bread -1 eggs/eggs -1 tea",
        "milk，bread/tea/milk,bread,eggs/eggs,tea",
        ',paste(dish, collapse = ",")/' + labelled(ROWS, "1234"),
        "order,item,,/" + LONG.replace("2,tea", "2,tea,,3.4"),
        f"{NAMES},till/" + HOT.replace("/", ",left/") + ",right",
        'order,till,products/1,a,"milk,bread"/2,a,tea/3,b,"milk,bread,eggs"/4,b,"eggs,tea"',
    ],
)
def test_a_doubtful_file_gets_calls_that_run_and_one_is_right(read, text):
    found = offers(read, text)
    assert SHOP in found[:3]


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("whole milk/rye bread/whole milk", [{"whole milk"}, {"rye bread"}, {"whole milk"}]),
        ("a;b,c/d,e/f;g;h", [{"a", "b,c"}, {"d,e"}, {"f", "g", "h"}]),
        ("100,1,3/200,2/300,1,2", [{"1", "3"}, {"2"}, {"1", "2"}]),
        ("sky,wind/sunny,/,high/sunny,", [{"sky=sunny"}, {"wind=high"}, {"sky=sunny"}]),
        ("store,receipt,item/1,1,a/1,1,b/2,1,c", [{"a", "b"}, {"c"}]),
        ("order,item/1,a b/2,a c", [{"a b"}, {"a c"}]),
        ("TID,Items/100,ACD/200,BCE/300,BE", [{*"ACD"}, {*"BCE"}, {*"BE"}]),
        ("1 5/1 7/2 5/3 1", [{"5", "7"}, {"5"}, {"1"}]),
        ("5 1/7 1/5 2/1 3", [{"5", "7"}, {"5"}, {"1"}]),
        ("1,3,100/2,200/1,2,300", [{"1", "3"}, {"2"}, {"1", "2"}]),
        ("1,0,T1/0,1,T2/1,1,T3", [{"0"}, {"1"}, {"0", "1"}]),
        ("a,b,Ann/a,Bo/b,Cy/a,Di/a,b,Ed", [{"a", "b"}, {"a"}, {"b"}, {"a"}, {"a", "b"}]),
        ("1,0,1/0,1,1/0,0,1", [{"0", "2"}, {"1", "2"}, {"2"}]),
        (
            "y,p,y/n,n,q/y,p,p",
            [{"0=y", "1=p", "2=y"}, {"0=n", "1=n", "2=q"}, {"0=y", "1=p", "2=p"}],
        ),
    ],
)
def test_other_doubts(read, text, reading):
    assert reading in offers(read, text)


def test_a_question_names_its_cause_and_shows_each_reading(read):
    with pytest.raises(tk.InputError) as error:
        read(f"Filiale,Bon,Ware/{labelled(LONG, 'N' * 8)}/{labelled(LONG, 'S' * 8)}")
    assert (
        "'1' in column 'Bon' occurs with both 'N' and 'S' in column 'Filiale'" in error.value.cause
    )
    assert error.value.readings[0] == {"layout": "long", "tid": ["Bon", "Filiale"], "item": "Ware"}
    assert re.search(
        r"(?s)Bon +Ware\n.*8 baskets, 4 items; the first is \{bread, milk\}", str(error.value)
    )
    assert pickle.loads(pickle.dumps(error.value)).readings == error.value.readings


def test_a_row_of_blanks_is_an_empty_basket_where_blanks_say_no(read):
    assert list(read("tea,jam/Yes,Yes/,/,Yes")) == [{"tea", "jam"}, set(), {"jam"}]
    assert list(read("tea,jam/1,1/,/0,1")) == [{"tea", "jam"}, {"jam"}]


def test_oranges_rows_of_types_are_left_out(read):
    baskets = read("size\tcolour\tfate/d\td\td/\t\tclass/" + "big\tred\tkept/wee\tblue\tsold/" * 6)
    assert (len(baskets), len(baskets.items)) == (12, 6)


def test_a_survey_is_binned_despite_a_stray_word_and_thousands(read):
    incomes = ["refused", *(f'"{n},966"' for n in range(11, 40))]
    text = "sex,income/" + labelled("/".join(incomes), "fm" * 15)
    (found,) = offers(read, text, bins={"income": [0, 20_000, 50_000]})
    assert found[:2] == [{"sex=f"}, {"sex=m", "income=0 to 20000"}]
    assert sum("income=0 to 20000" in basket for basket in found) == 9
    assert offers(read, text)[0][0] == {"sex=f"}


def test_one_bad_cell_of_a_onehot_table_is_named(read):
    with pytest.raises(tk.InputError, match="line 6 column 'bread' contains 'x'") as error:
        read(f"{NAMES}/{HOT}/1,x,0,1/{HOT}")
    assert error.value.readings == []


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("Bon,Ware/" + LONG, {"layout": "long"}),
        ("BON,Ware/" + LONG, {"tid": "bon"}),
        ("Kasse 1,2,3/Bon,Ware/" + LONG, {"tid": "Bon", "item": "Ware"}),
        (LONG, {"tid": 0, "item": 1}),
        (LONG, {"layout": "long"}),
        ("order,sku,product/" + LONG.replace(",", ",X9,"), {"item": "product"}),
        (re.sub(r"(\d),(\w+)", r"\2,\1", LONG), {"tid": -1, "layout": "long"}),
        (ending(ROWS, "1234"), {"tid": [-1]}),
        ("a,b/c,d/" + ROWS, {"skip": 2}),
        ("a,b,c/" + ROWS, {"header": True, "layout": "rows"}),
        (ROWS.replace(",", "+"), {"sep": "+"}),
        (labelled(ROWS.replace(",", "+"), "aabb"), {"layout": "rows", "item": 1, "item_sep": "+"}),
        (labelled(ROWS, "aabb"), {"layout": "rows", "leave_out": 0}),
        ("order,item/" + LONG + "/4,NONE", {"missing": "NONE"}),
    ],
)
def test_options(read, text, options):
    assert list(read(text, **options)) == SHOP


@pytest.mark.parametrize(
    ("text", "baskets"),
    [
        ("007,NA/None,NA,7", [{"007", "NA"}, {"None", "NA", "7"}]),
        ("0 1 2/3 1 4 5/0", [{"0", "1", "2"}, {"3", "1", "4", "5"}, {"0"}]),
        ("1,2.0,/2,,/1,2.0,3.0", [{"1", "2"}, {"2"}, {"1", "2", "3"}]),
        ('"milk, whole",tea/tea,12" pizza', [{"milk, whole", "tea"}, {"tea", '12" pizza'}]),
        ('order,item/1,"milk, whole"/1,NA/2,', [{"milk, whole", "NA"}, set()]),
        ("order,item/01,a/1,b/1,c", [{"a"}, {"b", "c"}]),
        ("tea,cake/soup/jam,bun,fig/" * 3, [{"tea", "cake"}, {"soup"}, {"jam", "bun", "fig"}] * 3),
        ("a,b/1,0/0,0", [{"a"}, set()]),
        ("index,cart/index/cart", [{"index", "cart"}, {"index"}, {"cart"}]),
        ("f,a,c,p/a,b,c/b,f/a,f,c,n", [{*"facp"}, {*"abc"}, {*"bf"}, {*"afcn"}]),
        ("M,O,N,K,E,Y/M,A,K,E/N,Y", [{*"MONKEY"}, {*"MAKE"}, {*"NY"}]),
        ("caf\xe9,tea/cafe\u0301", [{"caf\xe9", "tea"}, {"caf\xe9"}]),
    ],
)
def test_items_stay_as_typed(read, text, baskets):
    assert list(read(text)) == baskets


def test_tids_at_the_end_of_ragged_rows(read):
    assert read(ending(ROWS, "5678"), tid=-1).tids == ["5", "6", "7", "8"]


@pytest.mark.parametrize("sep", [",", " "])
def test_a_long_file_with_line_ends_inside_quotes(read, sep):
    rows = [[str(n // 2), f"a/{sep}b/c{n % 2}"] for n in range(9000)]
    text = f"order{sep}item/" + "".join(f'{tid}{sep}"{item}"/' for tid, item in rows)
    baskets = read(text, sep=sep)
    assert list(baskets) == [{f"a\n{sep}b\nc0", f"a\n{sep}b\nc1"}] * 4500
    with pytest.raises(tk.InputError, match="Line 27002 has 3 cells"):
        read(text + sep.join("1ab"), sep=sep)


def test_the_first_rows_do_not_settle_what_the_rest_contradicts(read):
    numbers, words = "1,0/0,1/" * 150, "milk,tea/tea/" * 900
    assert any(
        found[0] == {"rice", "salt"} for found in offers(read, f"rice,salt/{numbers}{words}")
    )
    table = "x1,x2/" + "a,b/" * 300 + "a,a/b,b/" * 300
    assert any(found[0] == {"x1=a", "x2=b"} for found in offers(read, table))


def test_a_few_lines_with_separators_among_very_many_without(read):
    text = "a;b/" * 60 + "c/" * 99 + ",".join("xy" * 40) + "/" + "c/" * 900_000
    with pytest.raises(tk.InputError, match="It starts") as error:
        read(text)
    assert error.value.readings


def test_only_a_table_needs_pandas(tmp_path):
    for n, text in enumerate([ROWS, "order,item/" + LONG, f"{NAMES}/{HOT}"]):
        (tmp_path / str(n)).write_text(text.replace("/", "\n"), "utf-8")
    code = "import sys, teachkit as tk; [*map(tk.read_baskets, sys.argv[1:])]; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code, *tmp_path.iterdir()]).split()
    assert b"numpy" in loaded and b"pandas" not in loaded


def test_the_report(read):
    baskets = read("Sales 2024//Order,Qty,Item/7,1,Tea/7,2,tea/8,1,/9,1,NONE")
    assert list(baskets.tids) == ["7", "8", "9"]
    assert baskets.report.splitlines() == [
        "shop's.csv: 3 baskets, 3 items.",
        "Read as one item a row, from ASCII text, split at commas.",
        "Left out 1 empty line.",
        "Left out 1 title row: 'Sales 2024'.",
        "Line 3 is the header.",
        "The TIDs come from column 'Order'.",
        "The items come from column 'Item'.",
        "Left out column 'Qty'.",
        "Counted in the total: 1 basket with no item.",
        "NONE is kept as text, like any other item.",
        "Alike, but kept as different items: 'Tea' / 'tea'.",
        "1 row had no item.",
    ]
    assert baskets.notes == baskets.report.splitlines()[1:]


def test_na_is_missing_in_a_table_and_none_is_a_value(read):
    baskets = read("pet,car,kids/None,NA,2.0/cat,,1.0/?,red,", layout="table")
    assert list(baskets) == [{"pet=None", "kids=2"}, {"pet=cat", "kids=1"}, {"car=red"}]
    assert "? and NA are read as missing.\nNone is read as a value" in baskets.report
    assert baskets.item_columns["pet"] == {"pet=None", "pet=cat"}


def test_a_plain_table_needs_no_option(read):
    baskets = read(tk.datasets.titanic().to_csv(lineterminator="/"))
    assert (len(baskets), baskets.count({"class=crew", "survived=yes"})) == (2201, 212)


def test_a_table_is_offered_with_bins_and_without_its_ids(read):
    text = "name;sex;size/" + "/".join(f"p{n}x;{'mf'[n % 2]};{n},5" for n in range(30))
    (found,) = offers(read, text, layout="table")
    assert found[0] == {"sex=m", "size=10 or less"}
    baskets = read(text, tid="name", bins={"SIZE": [0, 10, 30]})
    assert (baskets.count("size=0 to 10"), baskets.tids[0]) == (10, "p0x")


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "no baskets"),
        ("order,item", {}, "a header and no baskets"),
        ('a,b/"c,d/e,f', {}, "Line 2.*quotes"),
        ("order,item/1,a/1,milk, whole", {}, "Line 3 has 3 cells"),
        ("order,item/1,a/1,b/,c", {}, "Line 4 has no 'order'"),
        ("order,item/1,a/1,b/NA,c", {}, "Line 4 has no 'order'"),
        ("order,item/" + LONG, {"tid": "ordr"}, "Did you mean 'order'"),
        ("order,item/" + LONG, {"tid": "order", "item": "order"}, "must differ"),
        ("a,b/0,0/0,0", {"layout": "onehot"}, "every basket is empty"),
        ('milk,"pipe/bread,jam/milk,tea/nail 3",jam', {}, "stray quotes"),
        (ROWS, {"tid": 7}, "no column 7"),
        (LONG, {"tid": [], "layout": "long"}, "Name its columns"),
        ("a,b/1,2", {"layout": "onehot"}, "column 'b' contains '2'"),
        (ROWS, {"layout": "wide"}, "'rows', 'long', 'onehot', 'counts' or 'table'"),
        (ROWS, {"layout": "rows", "bins": {0: [1, 2]}}, "bins needs"),
        (ROWS, {"header": 0}, "True or False"),
        (ROWS, {"sep": ", "}, "one character"),
        (ROWS, {"sep": "\0"}, "one character"),
        (ROWS, {"skip": 9}, "no baskets"),
    ],
)
def test_refusals(read, text, options, message):
    with pytest.raises(tk.InputError, match=message):
        read(text, **options)


ITEMS = ["whole milk", "bread", "007", "café", "NA"]
WRITERS = [
    lambda baskets: baskets,
    lambda baskets: [["Item 1", "Item 2", "Item 3"], *baskets],
    lambda baskets: [["tid", "items"], *([n, ", ".join(b)] for n, b in enumerate(baskets))],
    lambda baskets: [["order", "item"], *([n, i] for n, b in enumerate(baskets) for i in b)],
    lambda baskets: [ITEMS, *([int(item in b) for item in ITEMS] for b in baskets)],
]


@settings(max_examples=200)
@given(
    st.lists(st.lists(st.sampled_from(ITEMS), min_size=1, max_size=3, unique=True), max_size=8),
    st.sampled_from(WRITERS),
    st.sampled_from(",;\t"),
    st.sampled_from([[], [["Sales 2024"]], [["The corner shop"], []]]),
)
def test_a_file_is_read_right_or_asked_about(read, baskets, writer, sep, title):
    baskets = [*baskets, ITEMS[:3], ITEMS[2:]]
    file = io.StringIO()
    csv.writer(file, delimiter=sep, lineterminator="/").writerows(title + writer(baskets))
    try:
        found = [list(read(file.getvalue()))]
    except tk.InputError:
        found = offers(read, file.getvalue())
    assert list(map(set, baskets)) in found


@settings(max_examples=300)
@given(st.text('ab01,;"\t /[]#-', max_size=25), st.sampled_from([None, "long", "onehot", "table"]))
def test_any_text_gives_baskets_or_a_message(read, text, layout):
    try:
        assert len(read(text, layout=layout)) > 0
    except tk.InputError as error:
        assert "shop's.csv" in str(error)


def till(numbers, closing=""):
    """The shop's baskets in turn under these receipt numbers, each with a closing row."""
    baskets = [SHOP[n % 4] for n in range(len(numbers))]
    rows = ["order,item,sum"]
    for number, basket in zip(numbers, baskets):
        rows += [f"{number},{item},1.50" for item in sorted(basket)] + [closing.format(number)]
    return "/".join(filter(None, rows)), baskets


@pytest.mark.parametrize("numbers", [[1, 2, 3, 4, 5] * 4, [*range(1, 30), 1]])
def test_numbers_that_start_again_are_offered_as_new_baskets(read, numbers):
    text, baskets = till(numbers)
    assert offers(read, text)[0] == baskets == list(read(text, consecutive=True))


def test_receipts_of_one_item_do_not_hide_a_number_that_comes_again(read):
    goods = NAMES.split(",")
    rows = [f"{n % 15},{goods[n % 4]}" for n in range(30)]
    expected = [{goods[n % 4]} for n in range(29)] + [{"bread", "jam"}]
    assert expected in offers(read, "/".join(["order,item", *rows, "14,jam"]))[:3]


@pytest.mark.parametrize("label", ["{} Ergebnis", "Total {}"])
def test_a_subtotal_is_no_basket(read, label):
    text, baskets = till(range(100, 112), label + ",,9.50")
    assert list(read(text)) == baskets


def test_a_total_in_the_column_of_items_is_asked_about(read):
    text, baskets = till(range(100, 112), "{},A pagar,9.50")
    assert offers(read, text)[0] == baskets


def test_returns_are_reported(read):
    assert "returns" in read("order,item,qty/1,tea,1/1,jam,2/2,tea,-1").report


def test_two_words_may_say_yes_and_no_in_any_language(read):
    rows = HOT.replace("1", "ja").replace("0", "nein")
    assert SHOP * 3 in offers(read, "/".join([NAMES, rows, rows, rows]))[:2]


def test_a_receipt_may_be_named_in_its_first_row_only(read):
    rows = ["Factura,Cliente,Cosa"]
    for n, basket in enumerate(SHOP * 5):
        first, *others = sorted(basket)
        rows += [f"F-{n},Cliente {n % 7},{first}", *(f",,{item}" for item in others)]
    assert offers(read, "/".join(rows))[0] == SHOP * 5


def test_a_name_and_a_colon_may_open_each_list(read):
    assert offers(read, "Ann: milk, bread/Bo: tea/Cy: milk, bread, eggs/Di: eggs, tea")[0] == SHOP


def test_a_grand_total_below_the_subtotals_is_no_basket(read):
    text, baskets = till(range(100, 112), "{} Ergebnis,,9.50")
    assert list(read(text + "/Gesamtergebnis,,114.00")) == baskets


def test_a_few_invoices_in_no_order_are_not_taken_for_a_table(read):
    sold = [(n % 4, f"ware {chr(97 + n * 5 % 11)}") for n in range(30)]
    text = "faktur,nama,qt/" + "/".join(f"{n},{name},{n * 7 % 3 + 1}" for n, name in sold)
    assert [{name for tid, name in sold if tid == n} for n in range(4)] in offers(read, text)[:3]


def test_a_borrower_is_offered_with_the_day_and_without(read):
    loans = [
        (f"K{n * 7 % 9}", f"2024-01-{1 + n // 8:02}", NAMES.split(",")[n % 4]) for n in range(80)
    ]
    found = offers(read, "kto,kiedy,co/" + "/".join(map(",".join, loans)))
    assert {9, len({loan[:2] for loan in loans})} <= {len(baskets) for baskets in found[:3]}


def test_a_line_that_counts_the_rows_is_asked_about(read):
    rows = [f"{n}\t{len(b)}\t{' '.join(sorted(b))}" for n, b in enumerate(SHOP * 3)]
    assert SHOP * 3 in offers(read, "/".join(["12", *rows]))[:3]


def test_prices_between_the_items_are_not_mined_unasked(read):
    rows = (";".join(f"{item.upper()}-1;{len(item)}9;2" for item in sorted(b)) for b in SHOP * 3)
    assert offers(read, "/".join(rows))


def test_sums_beside_a_onehot_table_are_offered_to_be_left_out(read):
    text = f"{NAMES}/{HOT}/{HOT}".replace("/0,0,0,1", "/0,0,0,1,,Total:,8", 1)
    assert offers(read, text)[0] == SHOP * 2


def test_numbered_shops_whose_receipts_are_sorted_together_are_not_merged(read):
    sold = sorted((n // 2, item, n % 2 + 1) for n, basket in enumerate(SHOP * 4) for item in basket)
    text = "receipt,item,store/" + "/".join(",".join(map(str, row)) for row in sold)
    assert len(SHOP * 4) in map(len, offers(read, text)[:3])


def test_lists_of_tids_beside_items_are_not_taken_for_baskets_unasked(read):
    assert offers(read, 'Itemset,TID_set/tea,"T1,T2"/jam,"T2,T3"/bun,"T1,T3"/oat,T3')


def test_quantities_with_no_header_are_offered(read):
    columns = [{str(NAMES.split(",").index(item)) for item in basket} for basket in SHOP]
    assert columns in offers(read, HOT.replace("1", "3").replace("3,3", "2,1"))[:3]


def test_cells_that_hold_their_heading_or_a_no(read):
    rows = [[name if name in basket else "nao" for name in NAMES.split(",")] for basket in SHOP * 3]
    text = f"id,{NAMES}/" + labelled("/".join(map(",".join, rows)), range(12))
    assert SHOP * 3 in offers(read, text)[:3]


def test_many_numbered_baskets_of_numbered_items_need_no_header(read):
    baskets = [{str(n * 7 % 11), str(20 + n % 5), "99"} - {str(90 + n % 10)} for n in range(30)]
    text = "/".join(f"{n} {n} {item}" for n, b in enumerate(baskets) for item in sorted(b))
    assert list(read(text)) == baskets


def test_the_label_before_a_colon_may_come_again(read):
    lines = [
        f"{day}: {', '.join(sorted(b))}" for day, b in zip(["Mon", "Tue", "Wed"] * 4, SHOP * 3)
    ]
    for title in [], ["Dinners", ""]:
        assert offers(read, "/".join(title + lines))[0] == SHOP * 3


def test_a_surveys_row_numbers_are_not_cut_into_bins(read):
    rows = [
        f"9:{n:02},{n + 1},{18 + n * 7 % 50},{'yn'[n % 2]},{'yn'[n % 3 > 0]}" for n in range(60)
    ]
    baskets = offers(read, "/".join(["when,who,age,bike,car", *rows]), layout="table")[0]
    assert {item.partition("=")[0] for item in baskets[0]} == {"age", "bike", "car"}


def test_a_missing_value_in_a_onehot_table_is_offered_as_no(read):
    assert offers(read, f"{NAMES}/{HOT}/{HOT}".replace("/0,0,0", "/0,NA,0", 1)) == [SHOP * 2]


def test_one_very_long_line_takes_little_memory(read):
    text = "a,b/b/" * 2000 + ",".join(f"x{n}" for n in range(20_000))
    tracemalloc.start()
    sizes = list(map(len, read(text, header=False)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert sizes == [2, 1] * 2000 + [20_000] and peak < 100 * 10**6


def test_a_title_right_above_labelled_lines_is_no_basket(read):
    lines = [f"{day}: {', '.join(sorted(b))}" for day, b in zip(["Mon", "Tue", "Wed", "Thu"], SHOP)]
    assert offers(read, "/".join(["My shopping", *lines]))[0] == SHOP


def test_a_question_is_asked_where_pandas_cannot_be_had(read, monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    assert SHOP in offers(read, f"{NAMES}/{HOT}".replace("1", "yes").replace("0", "no"))


def test_only_row_numbers_move_a_short_header_along(read):
    assert list(read("order,item/" + labelled(LONG, range(5, 13)))) == SHOP
    assert offers(read, "order,item/" + ending(LONG, "21131121"))[0] == SHOP
    pairs = [{"milk", "bread"}, {"milk", "tea"}, {"eggs", "tea"}, {"eggs", "bread"}]
    text = "TID,Items/1,milk,bread/2,milk,tea/3,eggs,tea/4,eggs,bread"
    assert pairs in offers(read, text)[:3]
