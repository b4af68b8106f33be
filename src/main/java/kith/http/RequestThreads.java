package kith.http;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.util.thread.ScheduledExecutorScheduler;
import org.eclipse.jetty.util.thread.Scheduler;
import org.eclipse.jetty.util.thread.strategy.AdaptiveExecutionStrategy;

/**
 * The threads that serve requests. Most embedded reads take less time than passing them to another
 * thread would, so the thread that selects a connection answers it too.
 *
 * <p>Jetty allows that once {@link #tryExecute} has promised to find the selector another thread.
 * This pool keeps the promise late: when a request says that it will wait, or has outlasted its
 * patience. As a rule the first thread is back by then, and no other is woken.
 */
final class RequestThreads extends QueuedThreadPool {

  private final boolean embedded;
  private final Duration patience;
  private final Scheduler timer = new ScheduledExecutorScheduler("selector-watch", true);
  private final Map<AdaptiveExecutionStrategy, Watch> watches = new ConcurrentHashMap<>();

  /** Of the selector that this thread last left. */
  @SuppressWarnings("ThreadLocalUsage") // One for each server, and tests run several in a process.
  private final ThreadLocal<Watch> left = new ThreadLocal<>();

  /**
   * @param embedded if not, every request waits, and so is passed on from the start
   * @param patience the longest that one request holds up the other connections of its selector
   */
  RequestThreads(int most, boolean embedded, Duration patience) {
    super(most);
    this.patience = patience;
    this.embedded = embedded;
    setReservedThreads(0);
    addBean(timer);
  }

  @Override
  public boolean tryExecute(Runnable task) {
    if (!embedded || !(task instanceof AdaptiveExecutionStrategy selector)) {
      return false;
    }
    Watch watch = watches.computeIfAbsent(selector, Watch::new);
    left.set(watch);
    watch.restart();
    return true;
  }

  /** For a request that is about to wait, as a write does for the disk. */
  void willWait() {
    Watch watch = left.get();
    if (watch != null) {
      watch.relieve();
    }
  }

  private final class Watch {
    private final AdaptiveExecutionStrategy selector;
    private final AtomicBoolean timing = new AtomicBoolean();
    private volatile long due;

    Watch(AdaptiveExecutionStrategy selector) {
      this.selector = selector;
    }

    void restart() {
      due = System.nanoTime() + patience.toNanos();
      if (timing.compareAndSet(false, true)) {
        timer.schedule(this::check, patience);
      }
    }

    private void check() {
      long early = due - System.nanoTime();
      if (early > 0) {
        timer.schedule(this::check, early, TimeUnit.NANOSECONDS);
      } else {
        // In this order, so that a request which starts meanwhile is either timed or relieved.
        timing.set(false);
        relieve();
      }
    }

    /** Harmless if the first thread is back before the second starts: Jetty lets one select. */
    void relieve() {
      if (selector.isIdle()) {
        execute(selector);
      }
    }
  }
}
