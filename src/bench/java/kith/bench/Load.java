package kith.bench;

import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.HdrHistogram.ConcurrentHistogram;
import org.HdrHistogram.Histogram;

/**
 * Clients that do one kind of work. Each run takes up the turns where the last one left off, so no
 * user is asked about again before all the others have been.
 */
final class Load {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  record Result(Histogram nanos, Duration elapsed, Duration cpu, long empty) {
    long requests() {
      return nanos.getTotalCount();
    }

    double perSecond() {
      return requests() * 1e9 / elapsed.toNanos();
    }

    /** The p50 and the p99. */
    double[] usualAndSlowMillis() {
      return new double[] {
        nanos.getValueAtPercentile(50) / 1e6, nanos.getValueAtPercentile(99) / 1e6
      };
    }

    Result plus(Result other) {
      Histogram both = nanos.copy();
      both.add(other.nanos);
      return new Result(
          both, elapsed.plus(other.elapsed), cpu.plus(other.cpu), empty + other.empty);
    }

    double cpuMicrosEach() {
      return cpu.toNanos() / 1e3 / requests();
    }
  }

  /** Waits for what the replies left to be done. That time counts. */
  interface Aftermath {
    void await() throws IOException, InterruptedException;
  }

  private final Callable<Caller> connect;
  private final Supplier<Duration> cpu;
  private final Aftermath aftermath;
  private final AtomicInteger turns;

  /** {@code cpu} gives the time that the servers have used so far. */
  Load(Callable<Caller> connect, AtomicInteger turns, Supplier<Duration> cpu, Aftermath aftermath) {
    this.connect = connect;
    this.turns = turns;
    this.cpu = cpu;
    this.aftermath = aftermath;
  }

  /** Each client asks again as soon as it has its answer. */
  Result flatOut(int clients, Duration length) throws Exception {
    return run(clients, length, 0);
  }

  /** Calls are due at even intervals, and a latency counts from when its call was due. */
  Result atRate(int clients, Duration length, int perSecond) throws Exception {
    return run(clients, length, Duration.ofSeconds(1).toNanos() / perSecond);
  }

  private Result run(int clients, Duration length, long interval) throws Exception {
    List<Caller> connected = new ArrayList<>();
    var threads = Executors.newFixedThreadPool(clients);
    try {
      while (connected.size() < clients) {
        connected.add(connect.call());
      }
      Duration cpuBefore = cpu.get();
      var run = new Run(length, interval);
      var finished = new ExecutorCompletionService<Void>(threads);
      connected.forEach(client -> finished.submit(() -> run.keepAsking(client)));
      for (int i = 0; i < clients; i++) {
        var client = finished.poll(length.plus(PATIENCE).toMillis(), TimeUnit.MILLISECONDS);
        if (client == null) {
          throw new IOException("a call had no answer in " + PATIENCE.toMinutes() + " minutes");
        }
        client.get();
      }
      aftermath.await();
      return new Result(
          run.nanos,
          Duration.ofNanos(System.nanoTime() - run.start),
          cpu.get().minus(cpuBefore),
          run.empty.sum());
    } finally {
      threads.shutdownNow();
      for (Caller client : connected) {
        client.close();
      }
    }
  }

  private final class Run {
    final Histogram nanos = new ConcurrentHistogram(3);
    final LongAdder empty = new LongAdder();
    final long start = System.nanoTime();
    private final AtomicInteger calls = new AtomicInteger();
    private final long end;
    private final long interval;

    Run(Duration length, long interval) {
      this.end = start + length.toNanos();
      this.interval = interval;
    }

    Void keepAsking(Caller client) throws IOException, SQLException {
      for (long due = due(); due < end && !Thread.interrupted(); due = due()) {
        while (System.nanoTime() < due) {
          LockSupport.parkNanos(due - System.nanoTime());
        }
        int items = client.ask(turns.getAndIncrement());
        nanos.recordValue(System.nanoTime() - due);
        empty.add(items == 0 ? 1 : 0);
      }
      return null;
    }

    private long due() {
      return interval == 0 ? System.nanoTime() : start + interval * calls.getAndIncrement();
    }
  }
}
