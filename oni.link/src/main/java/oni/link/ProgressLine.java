package oni.link;

import java.io.PrintStream;

/** A line of a terminal that is drawn again in place. */
public final class ProgressLine {
    /** A line that wraps could not be erased. */
    private static final int WIDTH = 79;

    private final PrintStream terminal;
    private String shown = "";

    public ProgressLine(PrintStream terminal) {
        this.terminal = terminal;
    }

    /** Shows a text in place of the last. A long one loses its middle, since both ends tend to hold figures. */
    public void draw(String text) {
        if (!text.equals(shown)) {
            shown = text;
            String fitted = text.length() <= WIDTH
                    ? text
                    : text.substring(0, WIDTH / 2 - 1) + "..." + text.substring(text.length() - WIDTH / 2 + 1);
            terminal.print("\r\033[K" + fitted);
            terminal.flush();
        }
    }

    public void erase() {
        draw("");
    }
}
