package contrail.model.topics.stacks;

import contrail.model.Cancellation;
import contrail.model.data.facts.MyCode;
import java.util.HashMap;
import java.util.Map;

/** A table of stacks after one transform, and what became of each row. Headings of threads stay as they are. */
final class StackRewrite {
    /** Stands for a row whose stacks were left out. */
    static final int DROPPED = -1;

    /** Takes the weight of the stacks that hiding has emptied, so that the total stays. */
    private static final String HIDDEN = "[hidden frames]";

    private static final String NOT_MINE = "[outside my code]";

    private final StackTable before;
    private final Transform step;
    private final MyCode myCode;
    private final StackTable after = new StackTable();

    /** For each old row, the new row under which its callees go. It is the root or a heading while no frame is kept. */
    private final int[] places;

    /** For each old row, the new row that has its weight. */
    private final int[] targets;

    private final Map<String, Boolean> isMine = new HashMap<>();
    private final Map<Integer, Integer> restByHeading = new HashMap<>();

    StackRewrite(StackTable before, Transform step, MyCode myCode) {
        this.before = before;
        this.step = step;
        this.myCode = myCode;
        places = new int[before.size()];
        targets = new int[before.size()];
        for (int row = 1; row < before.size(); row++) {
            Cancellation.check();
            places[row] = place(row, places[before.parent(row)]);
            targets[row] = target(places[row]);
            if (targets[row] != DROPPED) {
                after.addWeight(targets[row], before.weight(row));
            }
        }
    }

    StackTable result() {
        return after;
    }

    /** The new row of the stacks that ended at an old one, or {@link #DROPPED}. */
    int rowOf(int oldRow) {
        return oldRow == DROPPED ? DROPPED : targets[oldRow];
    }

    private int place(int row, int above) {
        if (above == DROPPED) {
            return DROPPED;
        }
        String name = before.name(row);
        if (Split.isHeading(name)) {
            return keep(row, above);
        }
        return switch (step.kind()) {
            case FOCUS -> isFrame(above) || step.matches(name) ? keep(row, above) : above;
            case FOLD -> isFoldedInto(above, name) ? above : keep(row, above);
            case HIDE -> step.matches(name) ? above : keep(row, above);
            case EXCLUDE -> step.matches(name) ? DROPPED : keep(row, above);
            case FOLD_RECURSION -> keep(row, aboveFirstCall(name, above));
            case FOLD_FRAMEWORKS -> isKeptAmongMine(name, above) ? keep(row, above) : above;
        };
    }

    private int target(int place) {
        if (place == DROPPED || isFrame(place)) {
            return place;
        }
        return switch (step.kind()) {
            case HIDE -> restByHeading.computeIfAbsent(place, heading -> after.add(heading, HIDDEN, 0));
            case FOLD_FRAMEWORKS -> restByHeading.computeIfAbsent(place, heading -> after.add(heading, NOT_MINE, 0));
            case FOCUS, FOLD, EXCLUDE, FOLD_RECURSION -> DROPPED;
        };
    }

    private int keep(int row, int above) {
        return after.add(above, before.name(row), before.line(row));
    }

    private boolean isFrame(int newRow) {
        return newRow != StackTable.ROOT && !Split.isHeading(after.name(newRow));
    }

    private boolean isFoldedInto(int above, String name) {
        return isFrame(above) && step.matches(after.name(above)) && (!step.isAboutPackage() || step.matches(name));
    }

    /** The caller of the method's frame on this stack, which has at most one; without one, the stack's end. */
    private int aboveFirstCall(String name, int above) {
        for (int row = above; row != StackTable.ROOT; row = after.parent(row)) {
            if (after.name(row).equals(name)) {
                return after.parent(row);
            }
        }
        return above;
    }

    /** The class that the VM makes for a lambda only passes the call on. */
    private boolean isKeptAmongMine(String name, int above) {
        return !name.contains("$$Lambda.") && (isMine(name) || (isFrame(above) && isMine(after.name(above))));
    }

    private boolean isMine(String name) {
        return isMine.computeIfAbsent(name, myCode::isMine);
    }
}
