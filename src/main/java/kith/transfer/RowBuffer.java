package kith.transfer;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import kith.model.Category;
import kith.model.Micros;
import kith.model.UserId;
import kith.transfer.file.Row;
import org.jspecify.annotations.Nullable;

/**
 * Holds a run of pair or like rows as numbers, and hands them back grouped by user. Files come in
 * time order, but the ledger takes one batch and one counter for each user's rows.
 */
final class RowBuffer {
  private static final int CELLS_A_ROW = 3;
  private static final long UNDATED = Long.MIN_VALUE;

  /** What a row, and a value that is new to the buffer, take. */
  private static final int ROW_BYTES = 48;

  private static final int VALUE_BYTES = 800;

  /** Numbers distinct values from zero. */
  static final class Dictionary<V> {
    final List<V> values = new ArrayList<>();

    /** Sparse, since each collision costs three cache misses. */
    private final Object2IntOpenHashMap<V> numbers = new Object2IntOpenHashMap<>(16, 0.25f);

    int numberOf(V value) {
      int number = numbers.getOrDefault(value, -1);
      if (number < 0) {
        number = values.size();
        numbers.put(value, number);
        values.add(value);
      }
      return number;
    }
  }

  final Dictionary<UserId> users = new Dictionary<>();
  private final Dictionary<Category> categories = new Dictionary<>();
  private final Dictionary<String> sources = new Dictionary<>();

  private final IntArrayList owners = new IntArrayList();

  /** A row's line, its time, and its target with its label: side by side, for one cache miss. */
  private final LongArrayList cells = new LongArrayList();

  void add(Row.Pair row) {
    int source = row.source() == null ? -1 : sources.numberOf(row.source());
    add(row.line(), row.user(), users.numberOf(row.other()), row.since(), source);
  }

  void add(Row.Like row) {
    add(row.line(), row.user(), categories.numberOf(row.category()), row.since(), -1);
  }

  private void add(long line, UserId user, int target, @Nullable Instant since, int source) {
    owners.add(users.numberOf(user));
    cells.add(line);
    cells.add(since == null ? UNDATED : Micros.of(since));
    cells.add((long) source << Integer.SIZE | target);
  }

  int size() {
    return owners.size();
  }

  long bytes() {
    long values = (long) users.values.size() + categories.values.size() + sources.values.size();
    return (long) ROW_BYTES * owners.size() + VALUE_BYTES * values;
  }

  /**
   * The rows, by their users' keys. They are cut into groups of about {@code size}, but never
   * within one user's rows.
   */
  List<IntList> groupedByUser(int size) {
    String[] keys = users.values.stream().map(UserId::key).toArray(String[]::new);
    int[] byKey = IntStream.range(0, keys.length).toArray();
    IntArrays.quickSort(byKey, (a, b) -> keys[a].compareTo(keys[b]));
    int[] next = new int[keys.length];
    owners.forEach((int owner) -> next[owner]++);

    int start = 0;
    for (int user : byKey) {
      int rows = next[user];
      next[user] = start;
      start += rows;
    }
    int[] order = new int[owners.size()];
    for (int row = 0; row < order.length; row++) {
      order[next[owners.getInt(row)]++] = row;
    }
    List<IntList> groups = new ArrayList<>();
    int from = 0;
    for (int user : byKey) {
      int end = next[user];
      if (end - from >= size || (end == order.length && end > from)) {
        groups.add(IntArrayList.wrap(order).subList(from, end));
        from = end;
      }
    }
    return groups;
  }

  /**
   * One row.
   *
   * @param user a number in {@link #users}
   * @param target the same, or a category's number
   */
  record Entry(int user, long line, long time, int target, int label) {
    /** In microseconds. */
    @Nullable Long since() {
      return time == UNDATED ? null : time;
    }
  }

  /** Some of a group's rows. They lie all over memory, and a short loop fetches many at once. */
  List<Entry> entries(IntList rows) {
    int[] numbers = rows.toIntArray();
    int[] users = new int[numbers.length];
    long[] copy = new long[CELLS_A_ROW * numbers.length];
    for (int i = 0; i < numbers.length; i++) {
      users[i] = owners.getInt(numbers[i]);
      for (int cell = 0; cell < CELLS_A_ROW; cell++) {
        copy[CELLS_A_ROW * i + cell] = cells.getLong(CELLS_A_ROW * numbers[i] + cell);
      }
    }
    List<Entry> entries = new ArrayList<>(numbers.length);
    for (int i = 0, at = 0; i < numbers.length; i++, at += CELLS_A_ROW) {
      entries.add(
          new Entry(
              users[i],
              copy[at],
              copy[at + 1],
              (int) copy[at + 2],
              (int) (copy[at + 2] >> Integer.SIZE)));
    }
    return entries;
  }

  Category category(Entry row) {
    return categories.values.get(row.target());
  }

  @Nullable String source(Entry row) {
    return row.label() < 0 ? null : sources.values.get(row.label());
  }
}
