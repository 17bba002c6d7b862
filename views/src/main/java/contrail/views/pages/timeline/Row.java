package contrail.views.pages.timeline;

import contrail.model.data.text.Units;
import contrail.views.focus.LaneKey;

/** One row of the timeline. */
sealed interface Row {
    /** The threads that the row is about. The array must not be changed. */
    int[] threads();

    /** A row that shows states, with a label in the gutter. */
    sealed interface States extends Row {
        LaneKey key();

        String label();

        /** Whether there are rows to show under it. */
        boolean canOpen();

        boolean open();
    }

    /** The sum of the threads whose names differ only in a number. */
    record Pool(LaneKey.Pool key, int[] threads, boolean open) implements States {
        @Override
        public String label() {
            return key.name() + " (" + Units.count(threads.length) + ")";
        }

        @Override
        public boolean canOpen() {
            return true;
        }
    }

    /**
     * Opening it shows its bars and stacks.
     *
     * @param sharedLength how many characters at the start of the label the heading of its pool already gives
     */
    record OneThread(int thread, String label, int sharedLength, Place place, boolean canOpen, boolean open)
            implements States {
        @Override
        public LaneKey key() {
            return new LaneKey.OneThread(thread);
        }

        @Override
        public int[] threads() {
            return new int[] {thread};
        }
    }

    /** One level of the calls and events under a thread. */
    record Bars(int thread, int level) implements Row {
        @Override
        public int[] threads() {
            return new int[] {thread};
        }
    }

    /** One level of a thread's stacks over time. */
    record Stack(int thread, int level) implements Row {
        @Override
        public int[] threads() {
            return new int[] {thread};
        }
    }

    /** Where a thread's row stands. */
    enum Place {
        PINNED,
        ALONE,
        IN_POOL
    }
}
