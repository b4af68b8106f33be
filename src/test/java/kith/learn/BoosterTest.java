package kith.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.microsoft.ml.lightgbm.PredictionType;
import io.github.metarank.lightgbm4j.LGBMBooster;
import io.github.metarank.lightgbm4j.LGBMException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Random;
import java.util.stream.Stream;
import kith.recommend.Feature;
import kith.recommend.Forest;
import kith.recommend.Scorer;
import org.junit.jupiter.api.Test;

class BoosterTest {
  /** More than are scored at once. */
  private static final int ROWS = 150;

  private final Random random = new Random(5);

  /** Counts, zeroes and fractions, of which two together decide. */
  private Lesson lesson() {
    float[] table = new float[ROWS * Feature.COUNT];
    for (int i = 0; i < table.length; i++) {
      table[i] = i % Feature.COUNT % 2 == 0 ? (float) random.nextInt(4) : random.nextFloat();
    }
    var followed = new BitSet();
    for (int row = 0; row < ROWS; row++) {
      followed.set(row, table[row * Feature.COUNT] == 0 && table[row * Feature.COUNT + 1] > 0.6);
    }
    return new Lesson(table, followed, followed.cardinality());
  }

  @Test
  void theForestScoresAsLightGbmDoesAndFindsWhatDecides() throws LGBMException {
    String model = Booster.fit(Stream.generate(this::lesson).limit(40).toList(), step -> {});
    var forest = new Scorer(Booster.forestOf(model));
    Lesson unseen = lesson();

    float[] scores = forest.score(unseen.features());
    float[] rounded = unseen.features().clone();
    for (int i = 0; i < rounded.length; i++) {
      rounded[i] = Forest.rounded(rounded[i]);
    }
    try (LGBMBooster booster = LGBMBooster.loadModelFromString(model)) {
      double[] expected =
          booster.predictForMat(
              rounded, ROWS, Feature.COUNT, true, PredictionType.C_API_PREDICT_RAW_SCORE);
      for (int row = 0; row < ROWS; row++) {
        assertThat((double) scores[row])
            .isCloseTo(1 / (1 + Math.exp(-expected[row])), within(1e-5));
      }
    }
    assertThat(unseen.ndcg(forest)).isGreaterThan(0.95);
    assertThat(unseen.ndcg(null)).isLessThan(0.5);
  }

  @Test
  void noProcessLoadsNativeCodeFromTheSharedTemporaryFolder() {
    String shared = System.getProperty("java.io.tmpdir");
    Path fixed = Path.of(shared, System.mapLibraryName("_lightgbm"));
    long started = ManagementFactory.getRuntimeMXBean().getStartTime();

    LightGbmLibrary.load();

    assertThat(fixed.toFile().lastModified()).isLessThan(started);
    assertThat(System.getProperty("java.io.tmpdir")).isEqualTo(shared);
  }
}
