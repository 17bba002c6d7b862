package contrail.model.data.table;

import java.util.List;

/**
 * The shape of a table.
 *
 * @param category the path to the type in the event browser's tree
 * @param privacy what must be hidden before its values leave the window
 */
public record EventType(String name, String label, List<String> category, List<Field> fields, Privacy privacy) {
    public enum Privacy {
        ORDINARY,
        /** The fields {@code key} and {@code value} hold a setting, whose value may be a secret. */
        KEY_AND_VALUE,
        /** Like {@link #KEY_AND_VALUE}, but every value is private. */
        ENVIRONMENT
    }

    public EventType {
        category = List.copyOf(category);
        fields = List.copyOf(fields);
    }

    public EventType(String name, String label, List<String> category, List<Field> fields) {
        this(name, label, category, fields, Privacy.ORDINARY);
    }

    /** The position of a field, or -1. */
    public int indexOf(String fieldName) {
        for (int i = 0; i < fields.size(); i++) {
            if (fields.get(i).name().equals(fieldName)) {
                return i;
            }
        }
        return -1;
    }
}
