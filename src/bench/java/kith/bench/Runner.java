package kith.bench;

import static kith.bench.Stopwatch.CLIENTS;

import java.time.Duration;

/** One contender's part in a {@link Race}, and what readies it for that. */
record Runner(Stopwatch watch, Load load) {
  private static final int MOST_UNITS_TO_MEET = 10;
  private static final int MOST_WARM_UPS = 15;
  private static final double STILL_RISING = 1.04;

  /** Times the first calls that a server gets of their kind. */
  Runner cold(String work) throws Exception {
    watch.note(Measure.COLD, work, load.flatOut(CLIENTS, watch.unit()).perSecond());
    return this;
  }

  /**
   * Asks about every user once, or for ten units: a server that has been up a while has met them.
   */
  Runner meet(int users) throws Exception {
    long asked = 0;
    for (int round = 0; round < MOST_UNITS_TO_MEET && asked < users; round++) {
      asked += load.flatOut(CLIENTS, watch.unit()).requests();
    }
    return this;
  }

  /**
   * Goes on while the rate still rises. One client leaves a core to Java's compiler, which gets
   * little of a busy one.
   */
  void warmUp() throws Exception {
    Duration spell = watch.unit().dividedBy(4);
    double best = 0;
    for (int round = 0, flat = 0; round < MOST_WARM_UPS && flat < 2; round++) {
      load.flatOut(1, spell);
      double rate = load.flatOut(CLIENTS, spell).perSecond();
      flat = rate > best * STILL_RISING ? 0 : flat + 1;
      best = Math.max(best, rate);
    }
  }
}
