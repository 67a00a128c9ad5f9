"""Finding tables that a browser clips or misaligns, on a desk, a phone or paper."""

# The width in pixels and the medium of each. Paper is A4 less its margins.
SURFACES = {"desk": (1280, "screen"), "phone": (360, "screen"), "paper": (688, "print")}

_FAULTS = """() => {
    const faults = [];
    const holdsNumber = (cell) => cell?.matches("td:not(.words)");
    // Where a cell's own number ends, whatever badge or interval goes with it.
    const endOfNumber = (cell) => {
        const number = [...cell.childNodes].find((node) => node instanceof Text && node.data.trim());
        if (!number) return null;
        const range = document.createRange();
        range.setStart(number, 0);
        range.setEnd(number, number.data.trimEnd().length);
        return Math.round(range.getBoundingClientRect().right);
    };
    for (const table of document.querySelectorAll("table")) {
        if (!table.checkVisibility()) continue;
        const name = `${table.closest("section")?.id}: ${table.rows[0].innerText.replace(/\\s+/g, " ")}`;
        const room = Math.min(table.parentElement.getBoundingClientRect().right, innerWidth);
        const cells = [...table.querySelectorAll("td, th")];
        const spills = cells.some((cell) => cell.scrollWidth > cell.clientWidth + 1);
        if (spills || table.getBoundingClientRect().right > room + 1) faults.push(`clipped, ${name}`);
        const rows = [...table.rows].filter((row) => row.checkVisibility());
        if (new Set(rows.map((row) => row.cells.length)).size > 1) faults.push(`ragged, ${name}`);
        if (!table.matches(".figures")) continue;
        for (let column = 0; column < rows[0].cells.length; column++) {
            const numbers = rows.map((row) => row.cells[column]).filter(holdsNumber);
            const ends = numbers.map(endOfNumber).filter((end) => end !== null);
            if (Math.max(...ends) - Math.min(...ends) > 1) faults.push(`${column + 1} zigzags, ${name}`);
        }
    }
    return faults;
}"""


def table_faults(page):
    """Unfold all of an open page, and return what is wrong with its tables on each surface."""
    page.evaluate("document.querySelectorAll('details').forEach((details) => { details.open = true; })")
    faults = []
    for surface, (width, medium) in SURFACES.items():
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(media=medium)
        faults += [f"{surface}: {fault}" for fault in page.evaluate(_FAULTS)]
    return faults
