package kith.store;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import kith.model.Slices;
import kith.model.Workers;
import org.jspecify.annotations.Nullable;

/**
 * Edits records together with the counter that stands beside them in their partition.
 *
 * <p>A counter moves only in the batch that moves its records, and only if neither has changed
 * since they were read; a loser reads again and reapplies its edits. So a counter always equals its
 * records, whatever fails or races. Edits of one partition apply in the order given.
 *
 * <p>Cost: three round trips for up to 99 edits in each of many partitions, or for thousands of
 * small ones where the store takes them.
 *
 * @param <C> the counter
 * @param <T> the record
 */
public final class CountedWriter<C extends Document, T extends Document> {
  /** Keeps a bulk write from holding up single ones for long. */
  private static final int EDITS_A_ROUND = 10_000;

  /**
   * More edits than this are shared among threads, so that one reads and encodes while another
   * commits.
   */
  private static final int EDITS_A_SHARE = 25_000;

  private static final int WRITERS = 3;

  /** How a kind of record is counted. */
  public interface Counting<C extends Document, T extends Document> {

    /** The counter after a record went from {@code before} to {@code after}. */
    C recount(@Nullable C counter, @Nullable T before, T after);
  }

  /**
   * A change of one record. It may be applied on another thread and more than once, and the last
   * time counts.
   */
  public interface Edit<C extends Document, T extends Document> {
    Key<T> key();

    /** The record to write, or null to leave it as it is. */
    @Nullable T apply(@Nullable T current, @Nullable C counter);
  }

  private final DocumentStore store;
  private final Kind<C> counterKind;
  private final Counting<C, T> counting;
  private final int largestBatch;

  public CountedWriter(DocumentStore store, Kind<C> counterKind, Counting<C, T> counting) {
    this(store, counterKind, counting, Batch.MOST_WRITES);
  }

  /** For records so small that the store's largest batch of them takes little memory. */
  public static <C extends Document, T extends Document> CountedWriter<C, T> ofSmall(
      DocumentStore store, Kind<C> counterKind, Counting<C, T> counting) {
    return new CountedWriter<>(store, counterKind, counting, store.largestBatch());
  }

  private CountedWriter(
      DocumentStore store, Kind<C> counterKind, Counting<C, T> counting, int largestBatch) {
    this.largestBatch = largestBatch;
    this.store = store;
    this.counterKind = counterKind;
    this.counting = counting;
  }

  public void apply(List<? extends Edit<C, T>> edits) {
    List<Backlog> backlogs = byPartition(edits);
    // A remote store sends batches side by side itself, at the pace that its service allows.
    int shares = store.isShared() ? 1 : 1 + edits.size() / EDITS_A_SHARE;
    Workers.forEach(
        Slices.of(backlogs, 1 + backlogs.size() / shares),
        WRITERS,
        share -> drain(new ArrayDeque<>(share)));
  }

  private void drain(Deque<Backlog> waiting) {
    while (!waiting.isEmpty()) {
      List<Backlog> round = new ArrayList<>();
      for (int size = 0; size < EDITS_A_ROUND && !waiting.isEmpty(); ) {
        Backlog backlog = waiting.remove();
        round.add(backlog);
        size += backlog.next().size();
      }
      commit(round);
      for (Backlog backlog : round) {
        if (!backlog.next().isEmpty()) {
          waiting.addFirst(backlog);
        }
      }
    }
  }

  private List<Backlog> byPartition(List<? extends Edit<C, T>> edits) {
    Map<String, Backlog> backlogs = new HashMap<>();
    for (Edit<C, T> edit : edits) {
      backlogs.computeIfAbsent(edit.key().partition(), Backlog::new).edits.add(edit);
    }
    // A sorted store takes writes quickest in its own order.
    List<Backlog> sorted = new ArrayList<>(backlogs.values());
    sorted.sort(Comparator.comparing(backlog -> backlog.partition));
    return sorted;
  }

  private void commit(List<Backlog> round) {
    List<@Nullable Stored<C>> counters =
        store.readMany(round.stream().map(backlog -> counterKind.key(backlog.partition)).toList());
    List<Key<T>> keys = new ArrayList<>();
    for (int i = 0; i < round.size(); i++) {
      if (round.get(i).mayHaveRecords(counters.get(i))) {
        round.get(i).next().forEach(edit -> keys.add(edit.key()));
      }
    }
    List<@Nullable Stored<T>> records = store.readMany(keys);

    List<Batch> batches = new ArrayList<>();
    List<Backlog> writing = new ArrayList<>();
    int from = 0;
    for (int i = 0; i < round.size(); i++) {
      Backlog backlog = round.get(i);
      int size = backlog.next().size();
      List<@Nullable Stored<T>> stored = Collections.nCopies(size, null);
      if (backlog.mayHaveRecords(counters.get(i))) {
        stored = records.subList(from, from + size);
        from += size;
      }
      List<Write> writes = plan(backlog.next(), counters.get(i), stored);
      if (writes.isEmpty()) {
        backlog.advance();
      } else {
        batches.add(new Batch(writes, largestBatch));
        writing.add(backlog);
      }
    }

    BitSet lost = store.commitAll(batches);
    for (int i = 0; i < writing.size(); i++) {
      if (lost.get(i)) {
        writing.get(i).hasLost = true;
        writing.get(i).contention.lost();
      } else {
        writing.get(i).advance();
      }
    }
  }

  private List<Write> plan(
      List<Edit<C, T>> edits, @Nullable Stored<C> storedCounter, List<@Nullable Stored<T>> stored) {
    C counter = Stored.valueOf(storedCounter);
    Map<String, T> edited = new HashMap<>();
    Map<String, Write> writes = new TreeMap<>();
    for (int i = 0; i < edits.size(); i++) {
      String name = edits.get(i).key().name();
      T before = edited.get(name);
      if (before == null) {
        before = Stored.valueOf(stored.get(i));
      }
      T after = edits.get(i).apply(before, counter);
      if (after != null) {
        counter = counting.recount(counter, before, after);
        edited.put(name, after);
        writes.put(name, Write.over(stored.get(i), edits.get(i).key(), after));
      }
    }
    List<Write> batch = new ArrayList<>(writes.values());
    if (counter != null && !counter.equals(Stored.valueOf(storedCounter))) {
      batch.add(Write.over(storedCounter, counter));
    }
    return batch;
  }

  /** The edits of one partition that are still to be made. */
  private final class Backlog {
    final String partition;
    final List<Edit<C, T>> edits = new ArrayList<>();
    Contention contention = new Contention();
    int done;
    boolean hasLost;

    Backlog(String partition) {
      this.partition = partition;
    }

    List<Edit<C, T>> next() {
      // A large batch takes too long to win against a busy counter.
      int writes = hasLost ? Batch.MOST_WRITES : largestBatch;
      return edits.subList(done, Math.min(edits.size(), done + writes - 1));
    }

    /** The first record comes with the counter, so a new partition need not be searched. */
    boolean mayHaveRecords(@Nullable Stored<C> counter) {
      return counter != null || hasLost;
    }

    void advance() {
      done += next().size();
      contention = new Contention();
    }
  }
}
