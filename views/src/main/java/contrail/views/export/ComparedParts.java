package contrail.views.export;

import contrail.model.diagnosis.compare.ComparedScopes;
import contrail.model.schema.ComparedListing;
import contrail.model.schema.Listing;
import contrail.views.draw.ComparingChart;
import contrail.views.kit.Block;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Puts a baseline into the charts and tables of a section of the report. */
final class ComparedParts {
    private ComparedParts() {}

    /** The baseline's section is asked for only if a table needs it. */
    static List<Block> of(List<Block> parts, ComparedScopes compared, Supplier<List<Block>> sectionBefore) {
        boolean hasTables = parts.stream().anyMatch(part -> comparable(part).isPresent());
        List<Block> before = hasTables ? sectionBefore.get() : List.of();
        List<Block> result = new ArrayList<>();
        for (Block part : parts) {
            if (part instanceof Block.Figure(ComparingChart chart, int height)) {
                result.add(new Block.Figure(chart.against(compared), height));
            } else {
                result.add(comparable(part)
                        .map(listing -> table(listing, before, compared))
                        .orElse(part));
            }
        }
        return result;
    }

    private static Optional<Listing<?>> comparable(Block part) {
        if (part instanceof Block.Table(Listing<?> listing) && listing.mainFigure() != null) {
            return Optional.of(listing);
        }
        return Optional.empty();
    }

    /** A table that the baseline's section lacks stays as it is. */
    @SuppressWarnings("unchecked") // A page's listings with the same key have the same kind of rows.
    private static <T> Block table(Listing<T> now, List<Block> before, ComparedScopes compared) {
        Optional<Listing<?>> old = before.stream()
                .flatMap(part -> comparable(part).stream())
                .filter(listing -> listing.key().equals(now.key()))
                .findFirst();
        if (old.isEmpty()) {
            return new Block.Table(now);
        }
        ComparedListing<T> joined = compared.listing((Listing<T>) old.get(), now);
        Listing<T> both = joined.listing();
        String title = now.title() + " · " + joined.figure() + " " + compared.per();
        return new Block.Table(new Listing<>(both.key(), title, both.rows(), both.rowKey(), both.columns(), null));
    }
}
