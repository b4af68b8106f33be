package kith.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Counts round trips to remote services, and their charges, by the operation that caused them. */
public final class Costs {
  private static final String BACKGROUND = "background";

  /** One operation's totals since the start. Background work has no calls. */
  public record Row(
      String operation,
      long calls,
      long documentTrips,
      long documents,
      long graphTrips,
      double requestUnits) {}

  /** Work on behalf of an operation. */
  public interface Work<R extends @Nullable Object, E extends Exception> {
    R run() throws E;
  }

  private static final class Totals {
    final LongAdder calls = new LongAdder();
    final LongAdder documentTrips = new LongAdder();
    final LongAdder documents = new LongAdder();
    final LongAdder graphTrips = new LongAdder();
    final DoubleAdder requestUnits = new DoubleAdder();
  }

  /** Takes the costs of one operation. It may be handed to another thread. */
  public static final class Meter {
    private final Totals totals;

    private Meter(Totals totals) {
      this.totals = totals;
    }

    public void documentTrip(double requestUnits) {
      totals.documentTrips.increment();
      totals.requestUnits.add(requestUnits);
    }

    /** Some that came back, or were written. */
    public void documents(int count) {
      totals.documents.add(count);
    }

    public void graphTrip(double requestUnits) {
      totals.graphTrips.increment();
      totals.requestUnits.add(requestUnits);
    }
  }

  private final Map<String, Totals> byOperation = new ConcurrentHashMap<>();

  /** Inherited, so that the threads which {@link Workers} starts for a call are charged to it. */
  @SuppressWarnings("ThreadLocalUsage") // One for each Kith, and tests run several in a process.
  private final ThreadLocal<AtomicReference<@Nullable Totals>> current =
      new InheritableThreadLocal<>();

  /** Charges what this thread does meanwhile to an operation. */
  public <R extends @Nullable Object, E extends Exception> R charge(
      String operation, Work<R, E> work) throws E {
    Totals totals = totalsOf(operation);
    totals.calls.increment();
    // Emptied afterwards, for a pool's thread that happened to be started meanwhile.
    var charged = new AtomicReference<@Nullable Totals>(totals);
    current.set(charged);
    try {
      return work.run();
    } finally {
      charged.set(null);
      current.remove();
    }
  }

  /** The meter of the operation that this thread is serving. */
  public Meter meter() {
    AtomicReference<@Nullable Totals> charged = current.get();
    Totals totals = charged == null ? null : charged.get();
    return new Meter(totals != null ? totals : totalsOf(BACKGROUND));
  }

  private Totals totalsOf(String operation) {
    return byOperation.computeIfAbsent(operation, unused -> new Totals());
  }

  public List<Row> rows() {
    List<Row> rows = new ArrayList<>();
    new TreeMap<>(byOperation)
        .forEach(
            (name, t) ->
                rows.add(
                    new Row(
                        name,
                        t.calls.sum(),
                        t.documentTrips.sum(),
                        t.documents.sum(),
                        t.graphTrips.sum(),
                        t.requestUnits.sum())));
    return rows;
  }
}
