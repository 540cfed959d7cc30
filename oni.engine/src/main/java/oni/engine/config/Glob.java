package oni.engine.config;

import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import oni.api.config.Settings;

/**
 * A pattern with {@code *}, {@code ?} and {@code [abc]}, in any letter case. A leading {@code !} excludes.
 *
 * @param origin where it was written
 * @param text without the {@code !}
 */
public record Glob(Settings origin, boolean excludes, String text, Pattern pattern) {
    private static final int MAX_LENGTH = 512;

    static Glob of(Settings origin) {
        String text = origin.text().strip();
        boolean excludes = text.startsWith("!");
        String body = excludes ? text.substring(1).strip() : text;
        try {
            if (!body.isEmpty() && body.length() <= MAX_LENGTH) {
                return new Glob(
                        origin,
                        excludes,
                        body,
                        Pattern.compile(regex(body), Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE));
            }
        } catch (PatternSyntaxException e) {
            throw origin.error("is not a valid pattern. Check its [ and ]");
        }
        throw origin.error("must be a name or a pattern, of at most " + MAX_LENGTH + " characters");
    }

    public boolean matches(String name) {
        return pattern.matcher(name).matches();
    }

    /** A pattern with a dot is matched against {@code owner.name}. */
    public boolean matches(TableName table) {
        return matches(text.contains(".") ? table.toString() : table.name());
    }

    /** Tells whether it matches just its own text. */
    boolean isPlainName() {
        return text.chars().noneMatch(character -> "*?[".indexOf(character) >= 0);
    }

    /** Applies a list: whatever the order, an exclusion wins, and with exclusions alone all else is included. */
    static boolean admits(List<Glob> matching, boolean exclusionsAlone) {
        return matching.isEmpty() ? exclusionsAlone : matching.stream().noneMatch(Glob::excludes);
    }

    private static String regex(String glob) {
        StringBuilder regex = new StringBuilder();
        boolean inSet = false;
        boolean inGroup = false;
        for (int at = 0; at < glob.length(); at++) {
            char next = glob.charAt(at);
            if (next == '*' && !inSet) {
                // The first place where the part between two stars fits is as good as any, so never go back to it.
                regex.append(inGroup ? ")" : "");
                inGroup = glob.indexOf('*', at + 1) >= 0;
                regex.append(inGroup ? "(?>.*?" : ".*");
            } else if (next == '?' && !inSet) {
                regex.append('.');
            } else if (next == (inSet ? ']' : '[')) {
                inSet = !inSet;
                regex.append(next);
            } else if (inSet && next == '!' && glob.charAt(at - 1) == '[') {
                regex.append('^');
            } else {
                boolean plain = next > 127 || Character.isLetterOrDigit(next) || (inSet && next == '-');
                regex.append(plain ? "" : "\\").append(next);
            }
        }
        return regex.append(inGroup ? ")" : "").toString();
    }
}
