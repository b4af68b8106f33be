package kith.bench;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Times one contender, and writes its column of the report.
 *
 * @param scratch holds the contender's processes
 * @param unit the length of a timed run
 */
record Stopwatch(String contender, Scratch scratch, Duration unit, Report report) {
  static final int CLIENTS = 16;

  interface Step {
    void run() throws Exception;
  }

  Stopwatch of(String other) {
    return new Stopwatch(other, scratch, unit, report);
  }

  Runner runner(Callable<Caller> connect) {
    return new Runner(this, new Load(connect, new AtomicInteger(), scratch::cpu, () -> {}));
  }

  static double seconds(Step step) throws Exception {
    long start = System.nanoTime();
    step.run();
    return (System.nanoTime() - start) / 1e9;
  }

  void time(String row, Step step) throws Exception {
    note(Measure.SECONDS, row, seconds(step));
  }

  void note(Measure measure, String row, double... figures) {
    report.note(measure, row, contender, figures);
  }
}
