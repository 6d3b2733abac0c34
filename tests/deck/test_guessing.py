"""Lists whose headers pnp does not know, printed at the first command."""

import json
from pathlib import Path

import pypdfium2
import pytest

from pnp.deck.codes import card_code
from pnp.deck.headings import meaning_of
from pnp.deck.load import load_deck
from tests.deck.making import deck, faces, picture, refusal, warnings, write

PLAYTEST = (
    "Card,Type,Attack,Effect,Flavour,Notes\n"
    "Mole,Digger,3,Swap two tiles that lie side by side.,It never asks the way.,too strong\n"
    "Wren,Flier,1,Look at the top tile of the pile.,,\n"
)


def guess(content, name="a.csv"):
    roles = next(load_deck(write(name, content)).cards()).roles
    return ",".join(f"{role}={each}" for role, each in roles.written().items() if each)


@pytest.fixture
def printed(pnp):
    def build(name, *options):
        """What the build said, and the words on the first sheet's front and back."""
        result = pnp("build", name, "--out", "out", "--paper", "a4", *options)
        assert result.code == 0, result.err
        (path,) = Path("out").rglob("*.pdf")
        pages = [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)]
        return result.out + result.err, *(" ".join(page.split()) for page in pages[:2])

    return build


@pytest.mark.parametrize(
    ("content", "columns"),
    [
        ("Name,Qty\nMole,2\n", "title=Name"),
        ("Spell,Level,Description\nMend,1,Heals.\n", "title=Spell,text=Description,stats=Level"),
        ("Duplication,name,text\n3,Mole,Digs.\n", "title=name,text=text,count=Duplication"),
        ("Name,Amount\nMole,3\nWren,2\n", "title=Name,count=Amount"),
        ("Name,Amount\nRent,200\nFine,50\n", "title=Name,stats=Amount"),
        ("name,body[],body[]\nMole,Digs.,Naps.\n", "title=name,text=body[]"),
        (
            "cardName,manaCost,rulesText\nMole,{B},Digs deep.\n",
            "title=cardName,text=rulesText,stats=manaCost",
        ),
        ("Name,Color\nMole,B\nWren,W\n", "title=Name,subtitle=Color"),
        ("Name,Farbe\nMole,teal\n", "title=Name,colour=Farbe"),
        ("#,Name,URL,Artist\n1,Mole,https://a.example/1,Jo\n", "title=Name"),
        ("name,text,back\nA,x,red\nB,y,blue\n", "title=name,text=text"),
        ("Front,Back\nuno,one\n", "text=Front,back=Back"),
        (
            "Term,Definition,Example\nebb,low tide,On the ebb.\n",
            "text=Term,back=Definition+Example",
        ),
        ("English,Deutsch\ndog,Hund\n", "text=English,back=Deutsch"),
        ("Question,A,B,Answer\nBig?,Ant,Elk,B\n", "text=Question,details=A+B,back=Answer"),
        ("Name,Meaning\nThe Sun,Joy comes.\n", "title=Name,text=Meaning"),
        ("el mar\tsea\nla ola\twave\n", "text=1,back=2"),
        ("My words\n\nel mar,sea\nla ola,wave\nel sol,sun\n", "text=1,back=2"),
        ("Who digs?,Mole,0\nWho sings?,Wren,2\n", "text=1,back=2"),
        ("Mole,Digger,3,4\nWren,Flier,1,2\n", "title=1,details=2,stats=3+4"),
        ("ref,name,ATK\nd1,Mole,2\nd2,Wren,1\n", "title=name,stats=ATK"),
        ("Word,Taboo 1,Taboo 2\nRain,wet,cloud\n", "title=Word,text=Taboo 1+Taboo 2"),
        ("Card,Dig\nA,1\nB,2\nC,3\nD,4\n", "title=Card,stats=Dig"),
        ("Name,Copies in deck\nMole,3\n", "title=Name,count=Copies in deck"),
        ("Name,Copies sold\nMole,3\n", "title=Name,stats=Copies sold"),
        ("Nazwa,Ilość w talii\nKret,3\n", "title=Nazwa,count=Ilość w talii"),
        (
            "Name_PT,Name_EN,Text_PT,Text_EN\nRato,Rat,Cava fundo.,Digs.\n",
            "title=Name_PT,text=Text_PT",
        ),
        ("name_fr,name,rule_fr,rule\nTaupe,Mole,Creuse.,Digs.\n", "title=name,text=rule"),
        ("Deutsch;Grundform;Past\ngehen;go;went\n", "text=Deutsch,back=Grundform+Past"),
        (
            "Walk back to the nearest harbour, then rest.;false;3\n"
            "Take a fish from each of the other boats now.;true;1\n",
            "text=1,stats=3",
        ),
        ('"Go, now",up,2\n"Wait",on\n"Rest",in,1\n"Row",on\n', "title=1,details=2,stats=3"),
        ("Question\nWhy?\nHow?\n", "text=Question"),
    ],
)
def test_columns_are_told_by_their_names_and_cells(content, columns):
    assert guess(content) == columns


@pytest.mark.parametrize(
    "headings",
    [
        "Name Effect Cost Quantity Picture Question Answer",
        "Nombre Efecto Coste Cantidad Imagen Pregunta Respuesta",
        "Nome Efeito Custo Quantidade Imagem Pergunta Resposta",
        "Nom Effet Coût Quantité Illustration Question Réponse",
        "Titolo Effetto Costo Quantità Immagine Domanda Risposta",
        "Kartenname Wirkung Kosten Anzahl Bild Frage Antwort",
        "Naam Tekst Prijs Aantal Afbeelding Vraag Antwoord",
        "Nazwa Opis Koszt Ilość Obrazek Pytanie Odpowiedź",
        "Назва Опис Вартість Кількість Зображення Питання Відповідь",
        "Название Эффект Стоимость Количество Картинка Вопрос Ответ",
        "İSİM AÇIKLAMA Maliyet Adet Resim Soru Cevap",
        "ΟΝΟΜΑ Περιγραφή Κόστος Ποσότητα Εικόνα Ερώτηση Απάντηση",
        "الاسم الوصف التكلفة الكمية الصورة السؤال الإجابة",
        "שם תיאור עלות כמות תמונה שאלה תשובה",
        "नाम विवरण लागत मात्रा चित्र प्रश्न उत्तर",
        "ชื่อ คำอธิบาย ราคา จำนวน รูปภาพ คำถาม คำตอบ",
        "Nama Deskripsi Biaya Jumlah Gambar Pertanyaan Jawaban",
        "カード名 効果 コスト 枚数 画像 問題 答え",
        "이름 효과 비용 수량 이미지 질문 정답",
        "卡牌名称 效果 费用 数量 图片 问题 答案",
    ],
    ids=range(20),
)
def test_headings_are_known_in_every_language(headings):
    meanings = ["title", "text", "cost", "count", "image", "front", "back"]
    assert list(map(meaning_of, headings.split())) == meanings


def test_a_playtest_prints_all_that_is_meant_for_the_card(printed):
    said, front, _ = printed(write("a.csv", PLAYTEST), "--strict")
    for words in ("Mole", "Type: Digger", "Swap two tiles", "It never asks the way.", "3 Attack"):
        assert words in front
    assert "too strong" not in front
    (line,) = [each for each in said.splitlines() if "guessed" in each]
    assert "--columns title=Card,subtitle=Type,text=Effect,flavour=Flavour,stats=Attack" in line
    assert 'Left off the cards: "Notes"' in line


def test_a_choice_of_columns_overrules_the_guess_and_keeps_the_codes(pnp, printed):
    name, choice = write("a.csv", PLAYTEST), ("--columns", "flavour=,back=Notes,stats=")
    _, front, back = printed(name, *choice)
    assert ("never asks" in front, "Attack" in front, "too strong" in back) == (False, False, True)
    assert "Swap two tiles" in front
    assert pnp("cards", name, "--json", *choice).out == pnp("cards", name, "--json").out
    assert 'Did you mean "Effect"?' in pnp("check", name, "--columns", "text=Efect").err
    assert 'Did you mean "title"?' in pnp("check", name, "--columns", "titel=Card").err


def test_an_answer_is_only_on_the_back(printed):
    _, front, back = printed(write("a.csv", "word,meaning,example\nla ola,wave,Una grande.\n"))
    assert "la ola" in front
    assert "wave Una grande." in back
    assert "wave" not in front
    assert "grande" not in front


def test_text_stays_text_beside_the_labels(printed):
    _, front, _ = printed(write("a.csv", "Name,Effect,R*ange\nMole,Take <b>2</b> **or** 3,a*b*\n"))
    assert "Take <b>2</b> **or** 3" in front
    assert "R*ange: a*b*" in front


def test_marks_are_noticed_and_read_on_request(printed):
    name = write("a.csv", "Name,Cost,Effect\nMole,1,Dig<br>**twice** today\n")
    said, front, _ = printed(name, "--strict")
    assert ("--markup" in said, "Dig<br>**twice**" in front) == (True, True)
    said, front, _ = printed(name, "--markup")
    assert ("--markup" in said, "Dig twice today" in front) == (False, True)


@pytest.mark.parametrize(
    "content",
    [
        "title,Effect,Cost\nMole,secret,77\n",
        "text,answer\nMole,secret\n",
        "category,text\nsecret,Mole\nsecret,Wren\n",
        "title,text,back\nMole,Digs.,secret\n",
        "title,text,Notes,Notes\nMole,Digs.,secret,secret\n",
    ],
)
def test_a_table_that_printed_well_gains_no_column(content, printed):
    said, front, back = printed(write("a.csv", content))
    assert "Mole" in front
    assert "secret" not in front + back
    assert said.count("not printed") == 1
    assert "--columns" in said


def test_a_deck_that_passed_strict_still_does_and_loses_no_card(pnp):
    named = deck("named", "name,text,portrait\nMole,Digs.,mole.png\n")
    result = pnp("check", named, "--strict")
    assert (result.code, "no pictures" in result.out) == (0, True)
    fines = deck("fines", "title,text,amount\nRent,Pay up.,2\nRest,Pay nothing.,0\n")
    assert [card.count for card in load_deck(fines).cards()] == [1, 1]


def test_the_guess_changes_neither_fields_nor_codes():
    (card,) = load_deck(write("a.csv", "@count,Name,Description\n3,Mole,Digs.\n")).cards()
    assert card.fields == {"@count": "3", "name": "Mole", "text": "Digs."}
    assert (card.id, card.code, card.count) == ("digs-316e46da", card_code("a", "digs-316e46da"), 3)


def test_a_template_written_for_the_table_gets_no_guess(printed):
    layer = 'type = "text"\ntext = "{name}"\nbottom = 8\nheight = 8'
    write("mine.toml", f'extends = "basic"\n[[layers]]\n{layer}')
    name = write("a.csv", "name,text,amount\nMole,Digs.,3\n")
    said, front, _ = printed(name, "--template", "mine.toml")
    assert (front.count("Mole"), "Amount" in front, "guessed" in said) == (1, False, False)


def test_guessed_columns_are_translated(pnp, printed):
    name = write("a.csv", "id,Name,Effect,Cost\nm,Mole,Digs all day.,1\n")
    write("es.csv", "id,translation\nm.name,Topo\nm.effect,Cava.\n")
    _, front, _ = printed(name, "--lang", "en+es", "--translations", "es.csv")
    assert "Digs all day. Cava." in front


def test_a_column_called_id_that_is_none_is_just_a_column():
    name = write("a.csv", "ID,title\nbase,Mole\nbase,Wren\nbase,Toad\nextra,Newt\n")
    assert len({card.code for card in load_deck(name).cards()}) == 4


def test_words_under_id_are_printed_like_any_other_column():
    rows = "Beast,Mole,Digs.\nBeast,Hare,Hops.\nBird,Wren,Sings.\nBird,Owl,Hoots.\n"
    first = faces(write("a.csv", f"ID,Name,Effect\n{rows}"))[0]
    assert first == {"title": "Mole", "body": "Digs.\n\n<b>ID:</b> Beast"}


def test_a_repeated_id_names_both_rows_and_the_simplest_fix():
    said = refusal(write("a.csv", "id,text\na,x\nb,y\na,x\nc,z\nb,w\nd,v\n"))
    assert 'row 4: the id "a" is a duplicate: a.csv, row 2 has it too. For two copies' in said
    assert 'row 6: the id "b" is a duplicate: a.csv, row 3 has it too. Change one' in said


@pytest.mark.parametrize("path", ["lists/art/beasts/Mole.png", "images/mole.png"])
@pytest.mark.parametrize("header", ["title,image", "Name,Artwork"])
def test_a_picture_is_found_near_the_table(header, path, pnp):
    picture(path)
    name = write("lists/a.csv", f"{header}\nMole,mole.png\n")
    assert json.loads(pnp("check", name, "--json").out)["problems"] == []
    (card,) = load_deck(name).cards()
    assert (card.folder / card.shown("image")).samefile(path)
    picture("lists/old/mole.png")
    assert "several pictures are called" in refusal(name)


def test_two_columns_of_pictures_are_two_sides():
    for name in ("a.png", "b.png"):
        picture(name)
    assert guess("a.png,b.png\nb.png,a.png\n") == "image=1,back_image=2"
    assert guess("a.png,mole\nb.png,wren\n") == "image=1,back=2"
    (card,) = load_deck(write("a.txt", '<img src="a.png">\t<img src="b.png">\n')).cards()
    assert (card.shown("image"), card.shown("back_image")) == ("a.png", "b.png")


def test_a_figure_too_long_for_its_badge_is_a_line(printed):
    rows = "# Cities,,,,,\nOslo,1,2,3,4,430000000000\n"
    _, front, _ = printed(write("a.csv", f"Name,W,X,Y,Z,Wealth\n{rows}"), "--size", "mini")
    assert {"Wealth:", "430000000000"} <= {*front.split()}
    assert "Cities" not in front


def test_a_list_without_its_pictures_is_still_a_playtest():
    (warning,) = warnings(write("a.csv", "Name,Image\nMole,https://a.example/mole.png\n"))
    assert "the cards have no pictures" in warning


@pytest.mark.parametrize(
    ("content", "columns"),
    [
        (
            "Front Name,Needs,Cost\nMole,Spade,1\nWren,Nest,2\n",
            "title=Front Name,details=Needs,stats=Cost",
        ),
        ("Name,Credits\nMole,2\nWren,0\n", "title=Name,stats=Credits"),
        ("Name,Cost,Credits\nMole,2,Ada Quill\nWren,1,Ben Ink\n", "title=Name,stats=Cost"),
        ("Icône,Texte\nspade,Creuse un trou.\nnest,Fais un nid.\n", "text=Texte"),
        ("Índice,Nombre\n1,Topo\n2,Rana\n3,Lobo\n4,Oso\n", "title=Nombre"),
        (
            "Question,Answer 1,Points 1,Answer 2,Points 2\n"
            "Who digs?,Wren,0,Mole,1\nWho sings?,Lark,1,Toad,0\n",
            "text=Question,details=Answer 1+Answer 2,stats=Points 1+Points 2",
        ),
    ],
)
def test_cells_and_neighbours_settle_a_heading_with_two_senses(content, columns):
    assert guess(content) == columns


@pytest.mark.parametrize(
    ("rows", "labels"),
    [
        ("Who digs?,Mole,Wren,Toad,0\nWho sings?,Newt,Vole,Lark,2\n", "012"),
        ("Who digs?,Mole,Wren,Toad,1\nWho sings?,Newt,Vole,Lark,3\n", "123"),
        ("What is 4 - 4?,8,0,4,0\nWhat is 4 - 2?,2,6,9,2\n", "123"),
    ],
)
def test_choices_are_numbered_as_the_answers_count(rows, labels):
    name = write("a.csv", f"Question,Option 1,Option 2,Option 3,Answer\n{rows}")
    roles = next(load_deck(name).cards()).roles
    assert "".join(map(roles.label, roles.of("details"))) == labels


def test_a_remark_needs_no_space_after_its_mark():
    name = write("a.csv", "Name,Cost\n#Small beasts\n#\nMole,1\n#blessed\n#1 Fan\nWren,2\n")
    titles = [card.shown("title") for card in load_deck(name).cards()]
    assert titles == ["Mole", "#blessed", "#1 Fan", "Wren"]
    assert len([*load_deck(write("b.csv", "name,text\nMole,Digs\n,#blessed today\n")).cards()]) == 2
