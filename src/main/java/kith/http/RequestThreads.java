package kith.http;

import static java.util.Objects.requireNonNull;

import java.nio.channels.SelectionKey;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.eclipse.jetty.io.ManagedSelector;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.util.thread.ScheduledExecutorScheduler;
import org.eclipse.jetty.util.thread.Scheduler;
import org.eclipse.jetty.util.thread.strategy.AdaptiveExecutionStrategy;
import org.jspecify.annotations.Nullable;

/**
 * The threads that serve requests. Passing an embedded read to another thread would be a good part
 * of its cost, so the thread that selects a connection answers it too.
 *
 * <p>Jetty allows that once {@link #tryExecute} has promised to find the selector another thread.
 * This pool keeps the promise late: when a request says that it will wait, or has outlasted its
 * patience. As a rule the first thread is back by then, and no other is woken.
 */
final class RequestThreads extends QueuedThreadPool {

  /**
   * With more connections ready than this, a selector passes all on, for {@link Lanes} to admit or
   * refuse.
   */
  static final int LONGEST_QUEUE = 32;

  private final Duration patience;
  private final Scheduler timer = new ScheduledExecutorScheduler("selector-watch", true);
  private final Map<AdaptiveExecutionStrategy, Watch> watches = new ConcurrentHashMap<>();

  /** Of the selector that this thread last left. */
  @SuppressWarnings("ThreadLocalUsage") // One for each server, and tests run several in a process.
  private final ThreadLocal<Watch> left = new ThreadLocal<>();

  private volatile @Nullable Connector connector;

  /**
   * {@code patience} is the longest that one request holds up the other connections of its
   * selector.
   */
  RequestThreads(int most, Duration patience) {
    super(most);
    this.patience = patience;
    setReservedThreads(0);
    addBean(timer);
  }

  /** Until this is called, every request is passed to another thread. */
  void answerOnSelectorsOf(Connector connector) {
    this.connector = connector;
  }

  @Override
  public boolean tryExecute(Runnable task) {
    if (connector == null || !(task instanceof AdaptiveExecutionStrategy strategy)) {
      return false;
    }
    Watch watch = watches.computeIfAbsent(strategy, Watch::new);
    if (watch.queue.size() > LONGEST_QUEUE) {
      return false;
    }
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
    /** The connections that were ready when the selector last looked. */
    final Set<SelectionKey> queue;

    private final AdaptiveExecutionStrategy strategy;
    private final AtomicBoolean timing = new AtomicBoolean();
    private volatile long due;

    Watch(AdaptiveExecutionStrategy strategy) {
      this.strategy = strategy;
      queue =
          requireNonNull(connector).getContainedBeans(ManagedSelector.class).stream()
              .filter(selector -> selector.contains(strategy))
              .findAny()
              .orElseThrow()
              .getSelector()
              .selectedKeys();
    }

    void restart() {
      due = System.nanoTime() + patience.toNanos();
      if (timing.compareAndSet(false, true)) {
        checkIn(patience.toNanos());
      }
    }

    private void checkIn(long nanos) {
      try {
        timer.schedule(this::check, nanos, TimeUnit.NANOSECONDS);
      } catch (OutOfMemoryError e) {
        // Kith outlives a full heap, and the selector must not stay unwatched.
        expire();
      }
    }

    private void check() {
      long early = due - System.nanoTime();
      if (early > 0) {
        checkIn(early);
      } else {
        expire();
      }
    }

    private void expire() {
      // In this order, so that a request which starts meanwhile is either timed or relieved.
      timing.set(false);
      relieve();
    }

    /** Harmless if the first thread is back before the second starts: Jetty lets one select. */
    void relieve() {
      if (strategy.isIdle()) {
        execute(strategy);
      }
    }
  }
}
