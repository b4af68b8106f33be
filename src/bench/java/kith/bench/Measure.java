package kith.bench;

/** A table of the report. */
enum Measure {
  RATE("Requests a second, " + Stopwatch.CLIENTS + " clients", true),
  COLD("The same, cold: the first of their kind", true),
  RATE_ALONE("Requests a second, 1 client", true),
  CPU("The servers' CPU time a request, µs", false),
  LATENCY("p50 and p99, ms, " + Stopwatch.CLIENTS + " clients", false),
  LATENCY_ALONE("p50 and p99, ms, 1 client", false),
  LATENCY_PACED("p50 and p99, ms, at " + Race.OFFERED_A_SECOND + " a second", false),
  SECONDS("Seconds", false),
  MEMORY("Memory", false),
  ROUTES("Other routes: p50 and p99, ms, 1 client", false);

  final String title;
  final boolean moreIsBetter;

  Measure(String title, boolean moreIsBetter) {
    this.title = title;
    this.moreIsBetter = moreIsBetter;
  }
}
