package contrail.model.diagnosis.compare;

import contrail.model.data.table.Frame;
import contrail.model.data.text.Secrets;
import contrail.model.schema.Listing;
import contrail.model.schema.ValueType;
import java.util.function.Function;

/** The table of a comparison. */
public final class CompareListings {
    private CompareListings() {}

    /** People get figures with their units; programs get numbers, or the texts of a setting. */
    public static Listing<Change> changes(Comparison comparison) {
        Per per = comparison.per();
        return Listing.of("changes", "Changes " + per, comparison.changes(), Change::key)
                .withDisplay(
                        "Verdict",
                        ValueType.TEXT,
                        change -> change.setting() == null ? change.verdict().toString() : "")
                .withDisplay("Topic", ValueType.TEXT, change -> change.topic().label())
                .withDisplay("Before", ValueType.TEXT, change -> shown(change, change.before(), Change.Setting::before))
                .withDisplay("After", ValueType.TEXT, change -> shown(change, change.after(), Change.Setting::after))
                .withDisplay("Change", ValueType.TEXT, CompareWording::relative)
                .withDisplay("Uncertainty", ValueType.TEXT, CompareListings::uncertainty)
                .withData("topic", ValueType.TEXT, change -> change.topic().id())
                .with("name", "Name", ValueType.TEXT, Change::name)
                .withData("before", ValueType.DECIMAL, change -> data(change, change.before(), Change.Setting::before))
                .withData("after", ValueType.DECIMAL, change -> data(change, change.after(), Change.Setting::after))
                .withData("unit", ValueType.TEXT, change -> change.unit(per))
                .withData("verdict", ValueType.TEXT, change -> change.verdict().toString())
                .withData("uncertainty", ValueType.DECIMAL, change -> number(change, change.uncertainty()))
                .withData(
                        "stack",
                        ValueType.TEXT,
                        change -> change.stack().stream().map(Frame::toString).toList());
    }

    private static String uncertainty(Change change) {
        return Double.isNaN(change.uncertainty())
                ? ""
                : "±" + CompareWording.figure(change.topic(), change.uncertainty());
    }

    private static Object shown(Change change, double figure, Function<Change.Setting, String> side) {
        return change.setting() instanceof Change.Setting setting
                ? text(change, side.apply(setting))
                : CompareWording.figure(change.topic(), figure);
    }

    private static Object data(Change change, double figure, Function<Change.Setting, String> side) {
        return change.setting() instanceof Change.Setting setting
                ? text(change, side.apply(setting))
                : number(change, figure);
    }

    private static Object text(Change change, String value) {
        return Secrets.isSecretName(change.name()) ? new Secrets.Secret(value) : value;
    }

    /** Nanoseconds and bytes are whole. */
    private static Number number(Change change, double figure) {
        if (Double.isNaN(figure) || change.topic().quantity() == ChangeTopic.Quantity.COUNT) {
            return figure;
        }
        return Math.round(figure);
    }
}
