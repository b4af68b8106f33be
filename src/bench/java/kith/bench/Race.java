package kith.bench;

import static kith.bench.Stopwatch.CLIENTS;

import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Times several contenders at one kind of work. They take turns, seconds apart, so that a machine
 * whose speed drifts treats them alike.
 *
 * @param turns how many each has. Their requests and their times are added up.
 */
record Race(String work, List<Runner> runners, int turns) {
  static final int OFFERED_A_SECOND = 300;

  private interface Turn {
    Load.Result of(Load load, Duration unit) throws Exception;
  }

  /** Warms up, and times many clients. */
  Map<Runner, Load.Result> busy() throws Exception {
    for (Runner runner : runners) {
      runner.warmUp();
    }
    var results = inTurns(runners, turns, (load, unit) -> load.flatOut(CLIENTS, unit));
    for (var each : results.entrySet()) {
      Stopwatch watch = each.getKey().watch();
      Load.Result busy = each.getValue();
      if (busy.empty() > busy.requests() / 2) {
        throw new IOException(
            watch.contender() + "'s replies for " + work + " mostly held no item");
      }
      watch.note(Measure.RATE, work, busy.perSecond());
      watch.note(Measure.LATENCY, work, busy.usualAndSlowMillis());
      // A library has no process of its own.
      if (!busy.cpu().isZero()) {
        watch.note(Measure.CPU, work, busy.cpuMicrosEach());
      }
    }
    return results;
  }

  /** As {@link #busy}; then one client, and then a fixed rate for those who can keep it up. */
  void inFull() throws Exception {
    List<Runner> quick =
        busy().entrySet().stream()
            .filter(each -> each.getValue().perSecond() > OFFERED_A_SECOND)
            .map(Map.Entry::getKey)
            .toList();
    inTurns(runners, turns, (load, unit) -> load.flatOut(1, unit.dividedBy(3)))
        .forEach(
            (runner, alone) -> {
              runner.watch().note(Measure.RATE_ALONE, work, alone.perSecond());
              runner.watch().note(Measure.LATENCY_ALONE, work, alone.usualAndSlowMillis());
            });
    inTurns(quick, (turns + 1) / 2, (load, unit) -> load.atRate(CLIENTS, unit, OFFERED_A_SECOND))
        .forEach(
            (runner, paced) ->
                runner.watch().note(Measure.LATENCY_PACED, work, paced.usualAndSlowMillis()));
  }

  private static Map<Runner, Load.Result> inTurns(List<Runner> runners, int turns, Turn turn)
      throws Exception {
    Map<Runner, Load.Result> results = new LinkedHashMap<>();
    for (int round = 0; round < turns; round++) {
      for (Runner runner : runners) {
        Scratch.awaitIdle();
        results.merge(runner, turn.of(runner.load(), runner.watch().unit()), Load.Result::plus);
      }
    }
    return results;
  }
}
