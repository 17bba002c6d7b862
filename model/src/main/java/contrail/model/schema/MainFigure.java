package contrail.model.schema;

import contrail.model.data.facts.Topic;
import org.jspecify.annotations.Nullable;

/**
 * The column by which a listing is compared with that of a baseline. Its values can be added up.
 *
 * @param topic what must have been recorded for a missing row to mean zero; null if several topics feed the figure
 */
public record MainFigure(
        String columnKey, String title, @Nullable Topic topic) {}
