package dev.repomem.secrets;

/** Finds the cells under a telling heading, in a Markdown table or in values separated by commas or tabs. */
final class Tables {
    private static final int WIDEST_ROW = 400;
    private static final int WIDEST_HEADING = 24;
    private static final int MOST_COLUMNS = 10;

    private final Text text;
    private final char separator;

    private Tables(Text text, char separator) {
        this.text = text;
        this.separator = separator;
    }

    /** Reads the column under a name that ends at an offset, and tells whether the name is a Markdown heading. */
    static boolean read(Text text, Name name, int after, Findings findings) {
        char before = text.at(name.start() - 1);
        for (char separator : new char[] {',', '\t'}) {
            boolean last = before == separator && text.isLineEnd(after);
            if (last || (text.at(after) == separator && Text.isLetter(text.at(after + 1)))) {
                Tables table = new Tables(text, separator);
                table.readColumn(name, table.nextRow(after), findings);
                return false;
            }
        }
        boolean last = text.isLineEnd(text.skipBlanks(after));
        if ((!last && text.find('|', after, after + WIDEST_HEADING) < 0) || name.isAttribute(text)) {
            return false;
        }
        Tables table = new Tables(text, '|');
        int rule = table.nextRow(after);
        return rule >= 0 && table.isRule(rule) && table.readColumn(name, table.nextRow(rule), findings);
    }

    private boolean readColumn(Name name, int firstRow, Findings findings) {
        int column = 0;
        for (int i = name.start(); text.at(i) != '\n'; i--) {
            column += text.at(i) == separator ? 1 : 0;
            if (column > MOST_COLUMNS || i < name.start() - WIDEST_ROW) {
                return false;
            }
        }
        // A row with a telling heading of its own starts another table, which keeps each row to a few readers.
        for (int row = firstRow; row >= 0 && !isRule(row); row = nextRow(row)) {
            int cell = row;
            for (int passed = 0; passed < column && cell < row + WIDEST_ROW && text.at(cell) != '\n'; cell++) {
                passed += text.at(cell) == separator ? 1 : 0;
            }
            int start = text.skipBlanks(cell);
            if (text.has(start, text.slice(name.start(), name.end())) && separator != '|') {
                break;
            }
            offerCell(name, start, findings);
        }
        return true;
    }

    private void offerCell(Name name, int start, Findings findings) {
        Value value = Value.at(text, start);
        int end = value.quoted() ? -1 : value.find(separator);
        int next = text.skipBlanks(value.next());
        if (end > 0) {
            findings.offer(Clue.BESIDE, name, Value.unquoted(text, start, end));
        } else if (text.at(next) == separator || text.at(value.end()) == separator || text.isLineEnd(next)) {
            findings.offer(Clue.BESIDE, name, value);
        }
    }

    /** Returns where the next line starts, or -1 if it is no row. */
    private int nextRow(int from) {
        int row = text.find('\n', from, from + WIDEST_ROW) + 1;
        for (int i = row; row > 0 && i < row + WIDEST_ROW && text.at(i) != '\n'; i++) {
            if (text.at(i) == separator) {
                return row;
            }
        }
        return -1;
    }

    private boolean isRule(int row) {
        int dash = text.skip(text.skipBlanks(row), "|: ", 4);
        return text.at(dash) == '-' && text.isOneOf(dash + 1, "-:|");
    }
}
