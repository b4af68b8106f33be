package kith.recommend;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One request's table of candidates, a row each, and signals, a column each. This is the hot loop,
 * so it is flat arrays, which are borrowed from a {@link Tables}.
 *
 * <p>The lists that are added are laid end to end, and a candidate's row is the place where they
 * first appear. That leaves some rows empty. In return the map from nodes to rows is never cleared.
 */
final class Evidence implements AutoCloseable {

  /** Amounts that are still to be added to one or two signals of the nodes at some places. */
  private record Entry(
      int from, int to, Signal signal, float amount, @Nullable Signal second, float secondAmount) {}

  private static final int INTS_A_CACHE_LINE = 16;

  /** For whoever has borrowed the table. */
  final Top top = new Top();

  private final Tables lender;
  private final List<Entry> entries = new ArrayList<>();
  private Nodes nodes;

  /** By place. Place zero is nobody's. */
  private int[] nodeAt = new int[1];

  private int places = 1;

  /**
   * By node, and right only if that node is at that place. Narrow, to stay in the processor's
   * cache.
   */
  private char[] rowOf = new char[0];

  private final float[][] columns = new float[Signal.COUNT][1];

  /** For each column, a row from which on it is all zeroes. */
  private final int[] ends = new int[Signal.COUNT];

  private final float[] peaks = new float[Signal.COUNT];
  private float[] sums = new float[1];

  @SuppressWarnings("unused") // Written so that the compiler keeps the reads that make it.
  private int touched;

  Evidence(Tables lender, Nodes nodes) {
    this.lender = lender;
    this.nodes = nodes;
  }

  /** Readies it for a request, whose generation of the cache may be another than the last one's. */
  Evidence over(Nodes generation) {
    nodes = generation;
    return this;
  }

  /** Has the processor fetch many lists from memory at once, which is quicker than one by one. */
  void expect(int[][] lists) {
    int sum = 0;
    for (int[] list : lists) {
      sum += list.length;
    }
    for (int[] list : lists) {
      for (int i = INTS_A_CACHE_LINE - 1; i < list.length; i += INTS_A_CACHE_LINE) {
        sum += list[i];
      }
    }
    touched = sum;
  }

  /** The same for what a reply needs of some users. */
  void expectFacts(int[] users) {
    int sum = 0;
    for (int user : users) {
      Facts facts = nodes.columns.facts(user);
      sum += facts == null ? 0 : facts.touch();
    }
    touched = sum;
  }

  /**
   * Adds an amount to one signal of each node of a list. It shows after the next {@link #total}.
   */
  void add(int[] list, Signal signal, float amount) {
    add(list, signal, amount, null, 0);
  }

  /** The same for two signals, at little more than the cost of one. */
  void add(int[] list, Signal signal, float amount, @Nullable Signal second, float secondAmount) {
    int from = places;
    // A walk's budgets fill under a third of the table, unless a counter is far off.
    int length = Math.min(list.length, Character.MAX_VALUE - from);
    places += length;
    nodeAt = IntArrays.grow(nodeAt, places);
    System.arraycopy(list, 0, nodeAt, from, length);
    entries.add(new Entry(from, places, signal, amount, second, secondAmount));
  }

  /** Adds up what was added, and takes some nodes out of the running. */
  void total(int... excluded) {
    makeRoom();
    char[] rowOf = this.rowOf;
    int[] nodeAt = this.nodeAt;
    for (int place = places - 1; place > 0; place--) {
      rowOf[nodeAt[place]] = (char) place;
    }
    strike(excluded);
    // Row zero takes what is added for the excluded, and is never a peak.
    setRowZero(Float.NEGATIVE_INFINITY);
    for (Entry entry : entries) {
      addUp(entry);
    }
    setRowZero(0);
    entries.clear();
  }

  private void setRowZero(float value) {
    for (float[] column : columns) {
      column[0] = value;
    }
  }

  private void makeRoom() {
    if (rowOf.length < nodes.columns.count()) {
      rowOf = new char[nodes.columns.count() * 5 / 4 + 1];
    }
    if (sums.length < nodeAt.length) {
      Arrays.setAll(columns, column -> Arrays.copyOf(columns[column], nodeAt.length));
      sums = new float[nodeAt.length];
    }
  }

  /** Clears what they had, and sends what is still to come to row zero. */
  private void strike(int[] excluded) {
    for (int c = 0; c < columns.length; c++) {
      if (ends[c] > 0) {
        float[] column = columns[c];
        for (int node : excluded) {
          column[row(node)] = 0;
        }
        float peak = 0;
        for (int row = 0; row < ends[c]; row++) {
          if (column[row] > peak) {
            peak = column[row];
          }
        }
        peaks[c] = peak;
      }
    }
    for (int node : excluded) {
      rowOf[node] = 0;
    }
  }

  private void addUp(Entry entry) {
    char[] rowOf = this.rowOf;
    int[] nodeAt = this.nodeAt;
    int first = entry.signal().column();
    int second = entry.second() == null ? first : entry.second().column();
    float[] firsts = columns[first];
    float[] seconds = columns[second];
    float amount = entry.amount();
    float secondAmount = entry.secondAmount();
    float firstPeak = peaks[first];
    float secondPeak = peaks[second];
    for (int place = entry.from(), end = entry.to(); place < end; place++) {
      int row = rowOf[nodeAt[place]];
      firsts[row] += amount;
      if (firsts[row] > firstPeak) {
        firstPeak = firsts[row];
      }
      if (second != first) {
        seconds[row] += secondAmount;
        if (seconds[row] > secondPeak) {
          secondPeak = seconds[row];
        }
      }
    }
    peaks[second] = secondPeak;
    peaks[first] = firstPeak;
    ends[first] = entry.to();
    ends[second] = entry.to();
  }

  float value(int node, Signal signal) {
    return columns[signal.column()][row(node)];
  }

  /** All of a candidate's signals, by column. */
  void values(int node, float[] into) {
    int row = row(node);
    for (int c = 0; c < columns.length; c++) {
      into[c] = row < ends[c] ? columns[c][row] : 0;
    }
  }

  private int row(int node) {
    int row = node < rowOf.length ? rowOf[node] : 0;
    return row < places && nodeAt[row] == node ? row : 0;
  }

  /** A signal's highest value. */
  float peak(Signal signal) {
    return peaks[signal.column()];
  }

  /** The candidates with the highest weighted sums above zero, best first. Weights go by column. */
  int[] best(int count, float[] weights) {
    float[] sums = this.sums;
    Arrays.fill(sums, 0, places, 0);
    for (int c = 0; c < columns.length; c++) {
      float[] column = columns[c];
      float weight = weights[c];
      int end = ends[c];
      for (int row = 0; row < end; row++) {
        sums[row] += weight * column[row];
      }
    }
    return nodesAt(top.of(count, sums, places));
  }

  /** About the best by one signal, in no order. */
  int[] strongest(int count, Signal signal) {
    return nodesAt(top.roughly(count, columns[signal.column()], ends[signal.column()]));
  }

  /** Replaces each row by its node. */
  private int[] nodesAt(int[] rows) {
    for (int i = 0; i < rows.length; i++) {
      rows[i] = nodeAt[rows[i]];
    }
    return rows;
  }

  @Override
  public void close() {
    for (int c = 0; c < columns.length; c++) {
      Arrays.fill(columns[c], 0, ends[c], 0);
      ends[c] = 0;
      peaks[c] = 0;
    }
    entries.clear();
    places = 1;
    lender.giveBack(this);
  }
}
