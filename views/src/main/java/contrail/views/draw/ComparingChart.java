package contrail.views.draw;

import contrail.model.diagnosis.compare.ComparedScopes;
import org.jspecify.annotations.Nullable;

/** A chart that can show a baseline too. */
public interface ComparingChart extends Chart {
    /** The same chart with this baseline, or for null without any. Unless it says otherwise, it may be slow. */
    ComparingChart against(@Nullable ComparedScopes scopes);

    @Nullable
    ComparedScopes compared();
}
