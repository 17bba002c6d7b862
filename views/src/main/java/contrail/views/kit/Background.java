package contrail.views.kit;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/**
 * Runs work off the FX thread, and knows what is running so that the status bar can show and cancel it. Frames,
 * analyses and one-off tasks each have a few threads of their own, so that none waits behind another kind.
 */
public final class Background {
    static final int FRAME_THREADS = 4;
    static final int ANALYSIS_THREADS = Math.clamp(Runtime.getRuntime().availableProcessors(), 4, 8);
    static final int TASK_THREADS = 4;

    private static final int IDLE_SECONDS = 60;

    private final ThreadPoolExecutor frames = pool("contrail-frame-", FRAME_THREADS);
    private final ThreadPoolExecutor analyses = pool("contrail-analysis-", ANALYSIS_THREADS);
    private final ThreadPoolExecutor tasks = pool("contrail-task-", TASK_THREADS);
    private final ObservableList<Work> running = FXCollections.observableArrayList();
    private final List<Runnable> awaitingCalm = new ArrayList<>();
    private final Executor fxThread;

    /** One piece of work. Its methods are for the FX thread. */
    public final class Work {
        private final String label;
        private final ThreadPoolExecutor pool;
        private final DoubleProperty progress = new SimpleDoubleProperty(-1);
        private final FutureTask<Boolean> future;
        private @Nullable Runnable onStopped;

        private <T> Work(String label, ThreadPoolExecutor pool, Task<T> task, Consumer<T> onResult) {
            this.label = label;
            this.pool = pool;
            future = new FutureTask<>(() -> perform(task, onResult), true);
        }

        /** Empty for work that is too routine to show. */
        public String label() {
            return label;
        }

        /** From 0 to 1, or negative if unknown. */
        public DoubleProperty progress() {
            return progress;
        }

        /** True from its start until it is cancelled or its outcome is delivered, also while it waits for a thread. */
        public boolean isRunning() {
            return running.contains(this);
        }

        /** Interrupts it, or takes it out of the queue. Its result will not be delivered. */
        public void cancel() {
            onStopped = null;
            running.remove(this);
            future.cancel(true);
            pool.remove(future);
            checkCalmSoon();
        }

        /** Cancels it on behalf of someone other than its owner, who is told. */
        public void stop() {
            Runnable tell = isRunning() ? onStopped : null;
            cancel();
            if (tell != null) {
                tell.run();
            }
        }

        /** True for work that the user asked for, such as a load or an export, and false for what a view needs. */
        public boolean isOneOff() {
            return pool.equals(tasks);
        }

        private <T> void perform(Task<T> task, Consumer<T> onResult) {
            try {
                T result = task.run(share -> fxThread.execute(() -> progress.set(share)));
                deliver(() -> onResult.accept(result));
            } catch (Exception | Error e) {
                deliver(() -> reportUncaught(e));
            }
        }

        private void deliver(Runnable outcome) {
            fxThread.execute(() -> {
                if (running.remove(this)) {
                    onStopped = null;
                    try {
                        outcome.run();
                    } finally {
                        checkCalm();
                    }
                }
            });
        }
    }

    /** A place for an analysis of which only the latest matters: starting one cancels the one before. */
    public final class Latest {
        private final String label;
        private final BooleanProperty stopped = new SimpleBooleanProperty();
        private @Nullable Work work;
        private @Nullable Runnable again;

        private Latest(String label) {
            this.label = label;
        }

        public <T> void start(Callable<T> task, Consumer<T> onResult) {
            cancel();
            work = submit(analyses, label, _ -> task.call(), onResult);
            work.onStopped = () -> {
                again = () -> start(task, onResult);
                stopped.set(true);
            };
        }

        /** True from when its work was {@linkplain Work#stop stopped} until it is started, resumed or cancelled. */
        public ReadOnlyBooleanProperty stopped() {
            return stopped;
        }

        /** Starts the work that was stopped once more. Does nothing if there is none. */
        public void resume() {
            if (again != null) {
                again.run();
            }
        }

        String label() {
            return label;
        }

        public boolean isRunning() {
            return work != null && work.isRunning();
        }

        public void cancel() {
            if (work != null) {
                work.cancel();
            }
            again = null;
            stopped.set(false);
        }
    }

    /** Work that can report how far it is. */
    public interface Task<T> {
        T run(DoubleConsumer progress) throws Exception;
    }

    public Background() {
        this(Platform::runLater);
    }

    /** The executor stands for the FX thread. */
    Background(Executor fxThread) {
        this.fxThread = fxThread;
    }

    public ObservableList<Work> running() {
        return running;
    }

    /** Frees the memory that running work holds. */
    public void cancelAll() {
        List.copyOf(running).forEach(Work::stop);
    }

    public Latest latest(String label) {
        return new Latest(label);
    }

    /**
     * Starts a one-off task, such as a load or an export. The result comes on the FX thread. A failure goes to that
     * thread's handler of uncaught exceptions.
     */
    public <T> Work start(String label, Task<T> task, Consumer<T> onResult) {
        return submit(tasks, label, task, onResult);
    }

    /** Runs the action later, as soon as no analysis and no frame is under way. One-off tasks do not count. */
    public void whenCalm(Runnable action) {
        awaitingCalm.add(action);
        checkCalmSoon();
    }

    /** Like {@link #start}, for the short work that the user's pointer is waiting for. */
    <T> Work startFrame(Callable<T> task, Consumer<T> onResult) {
        return submit(frames, "", _ -> task.call(), onResult);
    }

    /** How many pieces of work wait for a thread. */
    int queued() {
        return frames.getQueue().size()
                + analyses.getQueue().size()
                + tasks.getQueue().size();
    }

    private <T> Work submit(ThreadPoolExecutor pool, String label, Task<T> task, Consumer<T> onResult) {
        Work work = new Work(label, pool, task, onResult);
        running.add(work);
        pool.execute(work.future);
        return work;
    }

    private static void reportUncaught(Throwable failure) {
        Thread thread = Thread.currentThread();
        thread.getUncaughtExceptionHandler().uncaughtException(thread, failure);
    }

    private static ThreadPoolExecutor pool(String name, int threads) {
        ThreadFactory factory = Thread.ofPlatform().name(name, 1).daemon().factory();
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
                threads, threads, IDLE_SECONDS, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), factory);
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }

    private void checkCalmSoon() {
        if (!awaitingCalm.isEmpty()) {
            fxThread.execute(this::checkCalm);
        }
    }

    private void checkCalm() {
        while (!awaitingCalm.isEmpty() && running.stream().allMatch(Work::isOneOff)) {
            awaitingCalm.removeFirst().run();
        }
    }
}
