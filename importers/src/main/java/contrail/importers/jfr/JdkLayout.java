package contrail.importers.jfr;

import static java.util.Objects.requireNonNull;

import contrail.model.facts.OldObjects;
import contrail.model.table.EventType;
import contrail.model.table.Field;
import java.util.ArrayList;
import java.util.List;
import jdk.jfr.ValueDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * How the events of one type become rows. It holds for every chunk with the same metadata.
 *
 * @param sources for each column, the event's field that holds its value
 */
record JdkLayout(
        EventType type,
        @Nullable JdkField thread,
        @Nullable JdkField stack,
        List<JdkColumn> columns,
        List<JdkField> sources) {

    /** @param raw whether fields are read as {@link RawValues} */
    static JdkLayout of(jdk.jfr.EventType type, boolean openJ9, boolean raw) {
        String name = modernName(type);
        String threadName = type.getField("sampledThread") != null ? "sampledThread" : "eventThread";
        List<String> common = List.of("startTime", "duration", threadName, "stackTrace");
        boolean openJ9Park = openJ9 && name.equals("jdk.ThreadPark");
        List<JdkColumn> columns = new ArrayList<>();
        List<JdkField> sources = new ArrayList<>();
        for (ValueDescriptor value : type.getFields()) {
            if (!common.contains(value.getName())) {
                JdkField source = requireNonNull(JdkField.of(type, value.getName(), raw));
                for (JdkColumn column : JdkColumn.of(value).toList()) {
                    columns.add(openJ9Park ? column.asOpenJ9Park() : column);
                    sources.add(source);
                }
            }
        }
        List<Field> fields =
                new ArrayList<>(columns.stream().map(JdkColumn::field).toList());
        if (name.equals(RootPath.EVENT_TYPE)) {
            fields.add(OldObjects.PATH);
        }
        return new JdkLayout(
                ChunkData.eventType(name, type.getLabel(), type.getCategoryNames(), fields),
                JdkField.of(type, threadName, raw),
                JdkField.of(type, "stackTrace", raw),
                columns,
                sources);
    }

    static String modernName(jdk.jfr.EventType type) {
        return type.getName().startsWith("com.oracle.jdk.")
                ? type.getName().substring("com.oracle.".length())
                : type.getName();
    }
}
