package contrail.views.draw;

/** Lays out text of several lines. */
final class Paragraphs {
    private static final double LINE_SPACING = 1.5;
    private static final double WIDEST_MESSAGE = 680;
    private static final double MESSAGE_HEIGHT = 68;

    private Paragraphs() {}

    /** The last line is elided if the text goes on. Returns the box below. */
    static Box wrap(Drawing drawing, String text, Box box, TextStyle style, int mostLines) {
        double lineHeight = style.size() * LINE_SPACING;
        Box rest = box;
        // Masking comes first, since a line may break between a secret and its name.
        String remaining = drawing.display().text().shown(text);
        for (int line = 1; line <= mostLines && !remaining.isEmpty(); line++) {
            int end = line == mostLines ? remaining.length() : lineEnd(remaining, style.size(), box.width());
            drawing.text(remaining.substring(0, end), rest.top(lineHeight), style);
            remaining = remaining.substring(end).strip();
            rest = rest.below(lineHeight);
        }
        return rest;
    }

    /** A headline over a muted explanation, in the middle of the box. */
    static void message(Drawing drawing, Box box, String headline, String explanation) {
        Palette palette = drawing.palette();
        double sideMargin = Math.max(16, (box.width() - WIDEST_MESSAGE) / 2);
        double topMargin = Math.max(0, (box.height() - MESSAGE_HEIGHT) / 2);
        Box middle = box.inset(sideMargin, 0).below(topMargin);
        Box rest = wrap(
                drawing,
                headline,
                middle,
                TextStyle.of(palette.text()).sized(14).centred(),
                2);
        wrap(drawing, explanation, rest.below(4), TextStyle.of(palette.muted()).centred(), 3);
    }

    /** Breaks at the last space that fits, or inside a word that is wider than the line. */
    private static int lineEnd(String text, double size, double width) {
        String fitting = Typeface.elide(text, size, false, width);
        if (fitting.equals(text)) {
            return text.length();
        }
        int space = fitting.lastIndexOf(' ');
        return space > 0 ? space : LineBreaks.lineEnd(text, 0, size, false, width);
    }
}
