package contrail.model.data.facts;

import java.lang.module.ModuleDescriptor;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What modules declare, as read from a JDK or from jars. A descriptor also says what is open, which no recording does. */
public record ModuleDescriptors(List<ModuleDescriptor> all) implements Fact.Timeless {
    public static Map<String, ModuleDescriptor> byName(Facts facts) {
        return facts.all(ModuleDescriptors.class).stream()
                .flatMap(found -> found.all.stream())
                .collect(Collectors.toMap(
                        ModuleDescriptor::name, descriptor -> descriptor, (first, _) -> first, TreeMap::new));
    }

    @Override
    public boolean yieldsTo(Facts base) {
        return false;
    }
}
