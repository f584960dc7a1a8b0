"""A strategy in tables: its chart, its exact return, and the cells that cost it most."""

from labkit.blackjack.basic import basic_chart, costliest_cells
from labkit.blackjack.chart import TOTALS, UPCARDS, Chart, Situation, dealers_chart
from labkit.blackjack.game import dollars
from labkit.blackjack.returns import chart_return
from labkit.blackjack.rules import HOUSE_RULES, Rules
from labkit.text import counted
from labkit.views.html_view import note, percent, table

CELLS_LISTED = 10

Shown = tuple[str, str]  # HTML, and a sentence that sums it up.


def chart_view(chart: Chart, name: str, rules: Rules) -> Shown:
    """The coloured chart, with a corner turned down wherever basic strategy differs."""
    basic = basic_chart(rules)
    cells = [situation for situation in chart if not situation.can_double]
    differing = {cell for cell in cells if _entry(chart, cell) != _entry(basic, cell)}
    key = (
        '<div class="labkit-key"><p><span data-move="hit">H</span> hit &nbsp; '
        '<span data-move="stand">S</span> stand &nbsp; <span data-move="double">D</span> double</p>'
        + note("A small letter is the move when you cannot double: Dh is “double, or else hit”.")
    )
    summary = f"This is the chart of {name}."
    if differing:
        corner = "<span data-differs>&nbsp;&nbsp;</span>"
        key += note(f"{corner} A marked corner: basic strategy differs.")
        summary += f" It differs from basic strategy in {len(differing)} of {len(cells)} cells."
    key += "</div>"
    hard = _grid(chart, differing, soft=False)
    soft = _grid(chart, differing, soft=True)
    return f'<div class="labkit-charts"><div>{hard}</div><div>{soft}{key}</div></div>', summary


def returns_view(chart: Chart | None, rules: Rules) -> Shown:
    """The exact return of the student's chart, if there is one, beside two others."""
    # Each has a chart for these rules and a chart for the house rules.
    players = {}
    if chart:
        players["Your strategy"] = chart, chart
    players["Copy the dealer"] = dealers_chart(rules), dealers_chart(HOUSE_RULES)
    players["Basic strategy"] = basic_chart(rules), basic_chart(HOUSE_RULES)
    headings = ["Strategy", "Return", "On 100 bets of $10"]
    if rules != HOUSE_RULES:
        headings.append("Change from house rules")
    rows = []
    for name, (chosen_rules_chart, house_rules_chart) in players.items():
        value = chart_return(chosen_rules_chart, rules)
        row = [name, percent(value, 3), dollars(1000 * value)]
        if rules != HOUSE_RULES:
            row.append(percent(value - chart_return(house_rules_chart, HOUSE_RULES), 3))
        rows.append(row)
    caption = f"Exact return of a round: {_rules_in_words(rules)}"
    summary_row = rows[0] if chart else rows[-1]
    name, shown = summary_row[:2]
    summary = f"{name} returns {shown} of the bet in an average round."
    return table(caption, headings, rows), summary


def cells_view(chart: Chart, name: str, rules: Rules) -> Shown:
    """The cells whose mending would raise the return most."""
    costly = costliest_cells(chart, rules)
    basic = basic_chart(rules)
    if not costly:
        return "", f"No cell of {name} loses anything against basic strategy."
    rows = [
        [cell.name.capitalize(), _in_words(chart, cell), _in_words(basic, cell), _gain(cost)]
        for cell, cost in costly[:CELLS_LISTED]
    ]
    headings = ["Hand", "Your move", "Basic strategy", "Mending it gains"]
    cells = "1 cell costs" if len(costly) == 1 else f"{len(costly)} cells cost"
    summary = f"{cells} you something. Start with {costly[0].cell.name}."
    return table("The cells that cost you most", headings, rows), summary


def _gain(cost: float) -> str:
    return percent(cost, 3) if cost >= 1e-5 else "under 0.001%"


def _rules_in_words(rules: Rules) -> str:
    decks = counted(rules.decks, "deck")
    move = "hits" if rules.hit_soft_17 else "stands on"
    return f"{decks}, dealer {move} soft 17"


def _entry(chart: Chart, cell: Situation) -> tuple[str, str]:
    """The move when doubling is allowed, and the move when it is not."""
    return chart.get(cell._replace(can_double=True), chart[cell]), chart[cell]


def _in_words(chart: Chart, cell: Situation) -> str:
    first, later = _entry(chart, cell)
    if first == later:
        return first
    if first == "double":
        return f"double, or else {later}"
    return f"{first} on two cards, else {later}"


def _grid(chart: Chart, differing: set[Situation], soft: bool) -> str:
    head = ""
    for upcard in UPCARDS:
        label = "A" if upcard == 11 else str(upcard)
        head += f'<th scope="col">{label}</th>'
    rows = [f"<tr><td></td>{head}</tr>"]
    totals = [total for total, is_soft in TOTALS if is_soft == soft]
    for total in totals:
        cells = (Situation(total, soft, upcard, can_double=False) for upcard in UPCARDS)
        squares = "".join(_square(chart, cell, cell in differing) for cell in cells)
        rows.append(f'<tr><th scope="row">{total}</th>{squares}</tr>')
    kind = "Soft" if soft else "Hard"
    caption = f"{kind} totals, against each upcard"
    return f'<table class="labkit-chart"><caption>{caption}</caption>{"".join(rows)}</table>'


def _square(chart: Chart, cell: Situation, differs: bool) -> str:
    first, later = _entry(chart, cell)
    letters = first[0].upper()
    if later != first:
        letters += later[0]
    words = f"{cell.name}: {_in_words(chart, cell)}"
    marks = f'data-move="{first}"'
    if differs:
        words += ", unlike basic strategy"
        marks += " data-differs"
    return f'<td {marks} title="{words}" aria-label="{words}">{letters}</td>'
