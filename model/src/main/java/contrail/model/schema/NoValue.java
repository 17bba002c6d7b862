package contrail.model.schema;

/** In a cell, a value that programs get as null and people read as this word. */
public record NoValue(String word) {
    public static final NoValue NULL = new NoValue("NULL");

    @Override
    public String toString() {
        return word;
    }
}
