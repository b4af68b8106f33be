package kith.learn;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.github.metarank.lightgbm4j.LGBMBooster;
import io.github.metarank.lightgbm4j.LGBMDataset;
import io.github.metarank.lightgbm4j.LGBMException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import kith.recommend.Feature;
import kith.recommend.Forest;

/**
 * Fits trees with LightGBM. Only training needs its native library: what it leaves is a {@link
 * Forest}.
 */
final class Booster {
  private static final int TREES = 90;

  /** Half the cores, so that requests are served meanwhile. */
  private static final String PARAMETERS =
      "verbosity=-1 deterministic=true force_row_wise=true use_missing=false max_bin=127 num_threads="
          + Math.max(1, Runtime.getRuntime().availableProcessors() / 2)
          + " max_depth="
          + Forest.DEPTH
          + " num_leaves="
          + (1 << Forest.DEPTH)
          + " objective=lambdarank learning_rate=0.1 min_data_in_leaf=100 lambda_l2=50 feature_fraction=0.5";

  private Booster() {}

  /** Gives the model as LightGBM writes it. Each lesson must have a candidate. */
  static String fit(List<Lesson> lessons, Consumer<String> progress) {
    LightGbmLibrary.load();
    int rows = lessons.stream().mapToInt(Lesson::rows).sum();
    float[] table = new float[rows * Feature.COUNT];
    float[] labels = new float[rows];
    int row = 0;
    for (Lesson lesson : lessons) {
      System.arraycopy(lesson.features(), 0, table, row * Feature.COUNT, lesson.features().length);
      for (int hit : lesson.followed().stream().toArray()) {
        labels[row + hit] = 1;
      }
      row += lesson.rows();
    }
    for (int i = 0; i < table.length; i++) {
      table[i] = Forest.rounded(table[i]);
    }
    try (LGBMDataset data =
        LGBMDataset.createFromMat(table, rows, Feature.COUNT, true, PARAMETERS, null)) {
      data.setField("label", labels);
      data.setField("group", lessons.stream().mapToInt(Lesson::rows).toArray());

      try (LGBMBooster booster = LGBMBooster.create(data, PARAMETERS)) {
        for (int tree = 1; tree <= TREES && !booster.updateOneIter(); tree++) {
          progress.accept("fitting trees: " + tree + " of " + TREES);
        }
        return booster.saveModelToString(0, 0, LGBMBooster.FeatureImportanceType.SPLIT);
      }
    } catch (LGBMException e) {
      throw new IllegalStateException("LightGBM failed: " + e.getMessage(), e);
    }
  }

  /**
   * Reads LightGBM's text, in which each tree is a block of lines such as {@code threshold=0.5
   * 2.5}.
   */
  static Forest forestOf(String model) {
    List<String> trees =
        Stream.of(model.split("\n\n+", -1)).filter(block -> block.startsWith("Tree=")).toList();
    Forest forest = Forest.blank(trees.size());
    for (int i = 0; i < trees.size(); i++) {
      Map<String, List<String>> fields =
          trees
              .get(i)
              .lines()
              .map(line -> line.split("=", 2))
              .collect(toMap(line -> line[0], line -> List.of(line[1].split(" ", -1))));
      new Tree(fields, forest)
          .copy(
              fields.getOrDefault("leaf_value", List.of()).size() == 1 ? ~0 : 0, trees.size() + i);
    }
    return forest;
  }

  private record Tree(Map<String, List<String>> fields, Forest forest) {
    /**
     * Copies a split, or the leaf {@code ~from}, into a node. A leaf above the last level fills all
     * below it.
     */
    void copy(int from, int node) {
      int firstLeaf = forest.leaves().length;
      if (node >= firstLeaf) {
        forest.leaves()[node - firstLeaf] =
            (int) Math.round(Double.parseDouble(field("leaf_value", ~from)) * Forest.LEAF_UNITS);
        return;
      }
      if (from >= 0) {
        forest.splits()[node] =
            Forest.split(
                Integer.parseInt(field("split_feature", from)),
                bitsBelow(Double.parseDouble(field("threshold", from))));
      }
      copy(from < 0 ? from : Integer.parseInt(field("left_child", from)), 2 * node);
      copy(from < 0 ? from : Integer.parseInt(field("right_child", from)), 2 * node + 1);
    }

    private String field(String name, int index) {
      return requireNonNull(fields.get(name)).get(index);
    }

    /** Of the largest float that is not above a threshold. No feature is negative. */
    private static int bitsBelow(double threshold) {
      float nearest = (float) threshold;
      return threshold < 0
          ? -1
          : Float.floatToRawIntBits(nearest > threshold ? Math.nextDown(nearest) : nearest);
    }
  }
}
