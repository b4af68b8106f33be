package kith.projection;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import kith.graph.Graph;
import kith.model.Periodic;
import kith.model.Slices;
import kith.relations.Tally;
import kith.store.DocumentStore;
import kith.users.Profile;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Fills the caches for every user in the background, after a start and after a large import, so
 * that a user's first request is as quick as their second. It uses the reads that requests use. A
 * remote back end would charge for them, so there it does nothing.
 */
public final class Warming implements Upkeep {
  private static final int USERS_A_STEP = 400;

  private final DocumentStore store;
  private final Graph graph;
  private final Upkeep first;
  private final Predicate<List<String>> step;

  /** Users' batches since the last warming began, and the users that it reached. */
  private final AtomicLong writes = new AtomicLong();

  private final AtomicLong users = new AtomicLong();
  private volatile boolean asked;
  private volatile boolean running;
  private volatile boolean closed;
  private @Nullable Periodic thread;

  /**
   * @param first is left to finish first
   * @param step warms the users with some keys, and says whether there is room for more
   */
  public Warming(DocumentStore store, Graph graph, Upkeep first, Predicate<List<String>> step) {
    this.store = store;
    this.graph = graph;
    this.first = first;
    this.step = step;
    store.watch(Tally.KIND, tally -> writes.incrementAndGet());
  }

  /** For a server, once it is ready. A command would end before it had gained anything. */
  public synchronized void begin() {
    if (!store.isShared() && !graph.lasts() && !closed) {
      thread = new Periodic("warming", Duration.ofDays(1), this::warmIfStarted);
      asked = true;
      startIfDue();
    }
  }

  public void noteImport() {
    asked = true;
  }

  @Override
  public synchronized void startIfDue() {
    if (thread != null && asked && !running && first.unfinished().isEmpty()) {
      asked = false;
      if (writes.get() >= users.get() / 10) {
        running = true;
        thread.hurry();
      }
    }
  }

  @Override
  public Optional<String> unfinished() {
    startIfDue();
    return running ? Optional.of("the caches are being filled") : Optional.empty();
  }

  @Override
  public Runnable work() {
    return this::stop;
  }

  private synchronized void stop() {
    closed = true;
    if (thread != null) {
      thread.close();
      thread = null;
      running = false;
    }
  }

  private void warmIfStarted() {
    if (!running) {
      return;
    }
    writes.set(0);
    users.set(0);
    try {
      store.scan(Profile.KIND, this::warm);
    } catch (CancellationException e) {
      LoggerFactory.getLogger(Warming.class).debug("Warming ends early: {}", e.getMessage());
    } catch (RuntimeException e) {
      LoggerFactory.getLogger(Warming.class)
          .warn("Warming failed; requests will fill the caches", e);
    } finally {
      running = false;
    }
  }

  private void warm(List<Profile> page) {
    List<String> present =
        page.stream().filter(user -> !user.isGone()).map(user -> user.id().key()).toList();
    for (List<String> slice : Slices.of(present, USERS_A_STEP)) {
      if (closed || !step.test(slice)) {
        throw new CancellationException("the caches are full, or Kith is stopping");
      }
      users.addAndGet(slice.size());
    }
  }
}
