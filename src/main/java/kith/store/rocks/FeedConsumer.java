package kith.store.rocks;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import kith.model.Signal;
import kith.store.Document;
import kith.store.Kind;
import kith.store.Subscription;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The thread that hands the change feed to one consumer, and keeps its checkpoint. */
final class FeedConsumer implements Subscription {
  private static final Logger LOG = LoggerFactory.getLogger(FeedConsumer.class);

  /** A larger page moves each counter fewer times, and takes about a tenth of the heap. */
  private static final int PAGE =
      (int) Math.min(2_000_000, Runtime.getRuntime().maxMemory() / (16 << 10));

  private static final int SCANS_A_PAGE =
      PAGE * FeedLog.BYTES_OF_A_USUAL_DOCUMENT / RocksStore.PAGE_BYTES;

  /**
   * After a page, changes gather for a few times as long as it took, unless someone waits for them.
   * Much of a page's cost is the same at any size.
   */
  private static final int LINGER_FACTOR = 4;

  private static final Duration SHORTEST_LINGER = Duration.ofMillis(20);
  private static final Duration LONGEST_LINGER = Duration.ofMillis(200);

  private static final Duration RETRY_PAUSE = Duration.ofMillis(250);

  private final String name;
  private final List<Kind<?>> kinds;
  private final Consumer<List<Document>> handler;
  private final RocksStore store;
  private final FeedLog log;
  private final Thread thread;
  private final Signal signal = new Signal();

  /** Negative until a new consumer has seen what was already there. */
  private volatile long handled;

  private volatile boolean closed;
  private volatile @Nullable String failure;
  private final AtomicLong awaited = new AtomicLong();

  FeedConsumer(
      String name,
      List<Kind<?>> kinds,
      Consumer<List<Document>> handler,
      RocksStore store,
      FeedLog log) {
    this.name = name;
    this.kinds = kinds;
    this.handler = handler;
    this.store = store;
    this.log = log;
    handled = requireNonNullElse(log.enrol(name), -1L);
    thread = new Thread(this::run, "kith-feed-" + name);
    thread.setDaemon(true);
  }

  void start() {
    thread.start();
  }

  void wake() {
    signal.raise();
  }

  boolean running() {
    return !closed;
  }

  private void run() {
    while (!closed) {
      if (signal.await(() -> closed || handled < store.head(), Duration.ofMinutes(1)) && !closed) {
        try {
          long start = System.nanoTime();
          handleNext();
          failure = null;
          signal.raise();
          signal.await(() -> closed || handled < awaited.get(), lingerAfter(start));
        } catch (RuntimeException | OutOfMemoryError e) {
          if (failure == null) {
            LOG.warn("The {} consumer failed, and will keep trying", name, e);
          }
          failure = e.toString();
          signal.await(() -> closed, RETRY_PAUSE);
        }
      }
    }
  }

  private static Duration lingerAfter(long start) {
    long wanted = LINGER_FACTOR * (System.nanoTime() - start);
    return Duration.ofNanos(
        Math.max(SHORTEST_LINGER.toNanos(), Math.min(LONGEST_LINGER.toNanos(), wanted)));
  }

  private void handleNext() {
    long reached;
    if (handled < 0) {
      // The log does not go back to the beginning, but the documents are all that it would show.
      reached = store.head();
      kinds.forEach(this::handleAll);
    } else {
      FeedLog.Changes changes = log.after(handled, kinds, PAGE);
      if (!changes.documents().isEmpty()) {
        handler.accept(changes.documents());
      }
      reached = changes.version();
    }
    log.saveCheckpoint(name, reached);
    handled = reached;
  }

  /** Joins the pages of a scan, until they are about as large as one of the feed's. */
  private void handleAll(Kind<?> kind) {
    List<List<? extends Document>> pages = new ArrayList<>();
    Runnable handOver =
        () -> {
          handler.accept(pages.stream().<Document>flatMap(List::stream).toList());
          pages.clear();
        };
    store.scan(
        kind,
        page -> {
          pages.add(page);
          if (pages.size() >= SCANS_A_PAGE) {
            handOver.run();
          }
        });
    if (!pages.isEmpty()) {
      handOver.run();
    }
  }

  @Override
  public boolean awaitCaughtUp(Duration patience) {
    long head = store.readableHead();
    awaited.accumulateAndGet(head, Math::max);
    signal.raise();
    signal.await(() -> closed || handled >= head, patience);
    return handled >= head;
  }

  @Override
  public Optional<String> failure() {
    return Optional.ofNullable(failure);
  }

  @Override
  public void close() {
    closed = true;
    signal.raise();
    try {
      thread.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
