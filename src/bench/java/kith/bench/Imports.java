package kith.bench;

import java.util.Arrays;
import java.util.List;

/** Times the import of the follows to its reply, by turns, and each time into a new server. */
final class Imports {
  static final String ROW = "Import of the follows, to its reply: median, least, most";

  private Imports() {}

  static void time(List<Entrant.Maker> makers, int rounds) throws Exception {
    double[][] seconds = new double[makers.size()][rounds];
    for (int round = 0; round < rounds; round++) {
      for (int i = 0; i < makers.size(); i++) {
        try (var scratch = Scratch.open()) {
          Entrant entrant = makers.get(i).in(scratch);
          entrant.startWithUsers();
          seconds[i][round] = Stopwatch.seconds(entrant::importFollows);
          entrant
              .watch()
              .note(Measure.SECONDS, ROW, medianAndRange(Arrays.copyOf(seconds[i], round + 1)));
        }
      }
    }
  }

  static double[] medianAndRange(double... figures) {
    double[] sorted = Arrays.stream(figures).sorted().toArray();
    int last = sorted.length - 1;
    return new double[] {(sorted[last / 2] + sorted[(last + 1) / 2]) / 2, sorted[0], sorted[last]};
  }
}
