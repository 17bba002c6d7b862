package contrail.model.schema;

/** A value in a table that sorts as its number and reads as its text. */
public record WordedNumber(double number, String text) {
    @Override
    public String toString() {
        return text;
    }
}
