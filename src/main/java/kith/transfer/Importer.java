package kith.transfer;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import kith.insight.Screening;
import kith.model.KithException;
import kith.posts.PostImport;
import kith.posts.Screen;
import kith.relations.RelationImport;
import kith.transfer.file.ImportFile;
import kith.transfer.file.ImportKind;
import kith.transfer.file.Row;
import kith.users.UserImport;

/**
 * Streams a file into the ledger, as ordinary records. Every row is durable when it returns. If it
 * fails midway, what it wrote stays, and a second run adds the rest.
 */
public final class Importer implements AutoCloseable {
  /** Keeps the rows' numbers within one array. */
  private static final long MOST_BUFFER_BYTES = 16L << 30;

  private final UserImport users;
  private final RelationImport relations;
  private final PostImport posts;
  private final Screening screening;
  private final Executor inTurn;
  private final AtomicInteger running = new AtomicInteger();
  private volatile boolean closed;

  /** {@code inTurn} runs a bulk write on the calling thread, when background work has made way. */
  public Importer(
      UserImport users,
      RelationImport relations,
      PostImport posts,
      Screening screening,
      Executor inTurn) {
    this.screening = screening;
    this.users = users;
    this.relations = relations;
    this.posts = posts;
    this.inTurn = inTurn;
  }

  /** Posts are history, and are checked only if {@code moderate} asks for it. */
  public ImportReport load(ImportKind kind, boolean moderate, InputStream file) throws IOException {
    if (moderate && kind != ImportKind.POSTS) {
      throw KithException.invalid("moderate", "is only for posts");
    }
    Screen screen = screening.screenOfImport(moderate);
    long bufferBytes = bufferBytes();
    running.incrementAndGet();
    try {
      var run =
          new Run(
              users,
              new ImportReport.Builder(),
              inTurn,
              this::requireOpen,
              () -> bufferBytes / running.get());
      Loader loader =
          switch (kind) {
            case USERS -> new UserLoader(run);
            case POSTS -> new PostLoader(run, posts, screen);
            case POST_LIKES -> new PostLikeLoader(run, posts);
            default -> new PairLoader(run, kind, relations);
          };
      List<String> skipped =
          ImportFile.read(
              kind,
              file,
              row -> {
                requireOpen();
                if (row instanceof Row.Bad bad) {
                  run.report().refused(bad.line(), bad.detail());
                } else {
                  loader.take(row);
                }
              });
      loader.finish();
      return run.report().build(skipped);
    } finally {
      running.decrementAndGet();
    }
  }

  /**
   * For all imports together. Rows that land among earlier ones take over twice as long, so a file
   * is best written in one part. A row takes a sixth here of what it will in an embedded graph.
   */
  private static long bufferBytes() {
    Runtime java = Runtime.getRuntime();
    long free = java.maxMemory() - java.totalMemory() + java.freeMemory();
    return Math.min(MOST_BUFFER_BYTES, Math.max(java.maxMemory() / 10, free / 5));
  }

  /** Ends the imports under way at their next row, so that they do not hold up a stop. */
  @Override
  public void close() {
    closed = true;
  }

  private void requireOpen() {
    if (closed) {
      throw KithException.unavailable("Kith is stopping; run the import again to add the rest");
    }
  }
}
