package kith.bench;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** The command: loads the same data into each contender, races them, and prints the ratios. */
@Command(
    name = "src/bench/run",
    description = "Times Kith and its peers, by turns, on the same data.",
    footer = "%nKITH_JAVA_OPTS adds flags to Kith's JVM, such as a profiler's.",
    showDefaultValues = true,
    subcommands = {Queries.class, HugeAccount.class})
final class Benchmark implements Callable<Integer> {
  private static final int FEWEST_USERS = 100;
  private static final int FOLLOWS_A_USER = 50;

  @Spec private CommandSpec spec;

  @Parameters(
      arity = "0..1",
      paramLabel = "FOLLOWS",
      description = "Time the import and suggestions on this file instead.")
  private @Nullable Path file;

  @Option(
      names = "--users",
      split = ",",
      description = "The size of each community. Each user brings 50 follows.")
  private List<Integer> sizes = List.of(2_000, 100_000);

  @Option(names = "--posts", description = "Posts a user. 0 times only the import and suggestions.")
  private int posts = 10;

  @Option(names = "--seed", description = "Decides the community, and the order of requests.")
  private long seed = 1;

  @Option(names = "--seconds", description = "The length of a timed run.")
  private double seconds = 3;

  @Option(names = "--rounds", description = "Timed imports. Suggestions get twice as many runs.")
  private int rounds = 3;

  @Option(names = "--only", split = ",", description = "Run only these contenders.")
  private Set<Contest.Side> sides = EnumSet.allOf(Contest.Side.class);

  @Option(names = "--rows", description = "Run only the loads whose names hold this pattern.")
  private String rows = "";

  @Option(names = "--routes", description = "Also time Kith's other routes.")
  boolean routes;

  @Option(names = "--commands", description = "Also time Kith's commands, an erasure and a start.")
  boolean commands;

  @Option(names = "--help", usageHelp = true, scope = ScopeType.INHERIT, description = "Show this.")
  boolean help;

  public static void main(String[] args) {
    var command = new CommandLine(new Benchmark()).setCaseInsensitiveEnumValuesAllowed(true);
    System.exit(command.execute(args));
  }

  @Override
  public Integer call() throws Exception {
    if (Collections.min(sizes) < FEWEST_USERS || posts < 0 || rounds < 1 || seconds <= 0) {
      throw new ParameterException(
          spec.commandLine(),
          "--users must be "
              + FEWEST_USERS
              + " or more, --posts 0 or more, and --seconds and --rounds above 0");
    }
    try (var files = Scratch.open()) {
      if (file != null) {
        run(Dataset.ofFollows(files.folder(), file, seed));
        return 0;
      }
      for (int users : sizes) {
        run(Dataset.generate(files.folder(), users, FOLLOWS_A_USER * users, posts * users, seed));
      }
    }
    return 0;
  }

  private void run(Dataset data) throws Exception {
    var report = new Report();
    var terms =
        new Contest.Terms(
            sides,
            Pattern.compile(rows, Pattern.CASE_INSENSITIVE).asPredicate(),
            Duration.ofMillis((long) (seconds * 1_000)),
            rounds);
    try (var contest = new Contest(data, terms, report)) {
      contest.run();
      Wide wide = contest.wide();
      if (wide != null && routes) {
        wide.routes();
      }
      if (wide != null && commands) {
        wide.commands();
      }
    } finally {
      System.out.printf(
          Locale.ROOT,
          "## %,d users, %,d follows; seed %d; %d cores; Java %s%n%n%s",
          data.users(),
          data.follows(),
          seed,
          Runtime.getRuntime().availableProcessors(),
          Runtime.version(),
          report.render());
    }
  }
}
