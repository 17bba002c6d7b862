package contrail.views.kit;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import javafx.application.Platform;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** Runs work off the FX thread, and knows what is running so that the status bar can show and cancel it. */
public final class Background {
    private final ExecutorService pool = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("contrail-work-", 1).daemon().factory());
    private final ObservableList<Work> running = FXCollections.observableArrayList();

    /** One piece of work. Its methods are for the FX thread. */
    public final class Work {
        private final String label;
        private final DoubleProperty progress = new SimpleDoubleProperty(-1);
        private @Nullable Future<?> future;

        private Work(String label) {
            this.label = label;
        }

        /** Empty for work that is too routine to show. */
        public String label() {
            return label;
        }

        /** From 0 to 1, or negative if unknown. */
        public DoubleProperty progress() {
            return progress;
        }

        public boolean isRunning() {
            return running.contains(this);
        }

        /** Its result will not be delivered. */
        public void cancel() {
            running.remove(this);
            requireNonNull(future).cancel(true);
        }
    }

    /** A place for work of which only the latest matters: starting one cancels the one before. */
    public final class Latest {
        private final String label;
        private @Nullable Work work;

        private Latest(String label) {
            this.label = label;
        }

        public <T> void start(Callable<T> task, Consumer<T> onResult) {
            cancel();
            work = Background.this.start(label, _ -> task.call(), onResult);
        }

        public void cancel() {
            if (work != null) {
                work.cancel();
            }
        }
    }

    /** Work that can report how far it is. */
    public interface Task<T> {
        T run(DoubleConsumer progress) throws Exception;
    }

    public ObservableList<Work> running() {
        return running;
    }

    public Latest latest(String label) {
        return new Latest(label);
    }

    /** The result comes on the FX thread. A failure goes to that thread's handler of uncaught exceptions. */
    public <T> Work start(String label, Task<T> task, Consumer<T> onResult) {
        Work work = new Work(label);
        running.add(work);
        work.future = pool.submit(() -> {
            try {
                T result = task.run(share -> Platform.runLater(() -> work.progress.set(share)));
                deliver(work, () -> onResult.accept(result));
            } catch (Exception | Error e) {
                deliver(
                        work,
                        () -> Thread.currentThread()
                                .getUncaughtExceptionHandler()
                                .uncaughtException(Thread.currentThread(), e));
            }
        });
        return work;
    }

    private void deliver(Work work, Runnable outcome) {
        Platform.runLater(() -> {
            if (running.remove(work)) {
                outcome.run();
            }
        });
    }
}
