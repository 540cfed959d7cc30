package oni.api.config;

/**
 * A password or key, wrapped so that printing whatever holds it does not show it.
 *
 * @param reveal the secret itself
 */
public record Secret(String reveal) {
    @Override
    public String toString() {
        return "(hidden)";
    }
}
