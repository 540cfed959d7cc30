package oni.api.sink;

import oni.api.change.Position;

/** How far a target has got, by its own account. */
public sealed interface Held {
    /** The sink stores no position. Delivery resumes after the last flush that the journal knows of: at least once. */
    record Untracked() implements Held {}

    /** The sink stores positions, and the target has none yet. */
    record Nothing() implements Held {}

    /**
     * The target holds every entry up to this one, and nothing of any later one.
     *
     * @param position of the last entry that it holds
     */
    record UpTo(Position position) implements Held {}
}
