package kith.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;

class RaceTest {
  @Test
  void turnsAddUpByTheirRequestsAndTheirTimes() {
    Load.Result both = turn(300, 1).plus(turn(100, 3));

    assertThat(both.perSecond()).isEqualTo(100);
    assertThat(both.cpuMicrosEach()).isEqualTo(20_000);
    assertThat(both.empty()).isEqualTo(2);
  }

  @Test
  void anImportIsReportedByItsMedianAndItsRange() {
    assertThat(Imports.medianAndRange(9, 2, 4)).containsExactly(4, 2, 9);
    assertThat(Imports.medianAndRange(9, 2, 4, 5)).containsExactly(4.5, 2, 9);
  }

  private static Load.Result turn(int requests, int seconds) {
    var nanos = new Histogram(3);
    nanos.recordValueWithCount(1_000L * seconds, requests);
    return new Load.Result(nanos, Duration.ofSeconds(seconds), Duration.ofSeconds(2L * seconds), 1);
  }
}
