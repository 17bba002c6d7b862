package contrail.model;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import contrail.model.data.SharedResults;

/** The analyses of the parts of a recording that were asked about lately. */
public final class RecentScopes {
    private static final int MOST_SCOPES = 4;

    private final Cache<Scope, SharedResults> results = Caffeine.newBuilder()
            .maximumSize(MOST_SCOPES)
            .executor(Runnable::run)
            .build();

    public SharedResults of(Scope scope) {
        return results.get(scope, _ -> new SharedResults());
    }
}
