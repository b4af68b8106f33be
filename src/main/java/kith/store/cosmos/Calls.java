package kith.store.cosmos;

import static java.util.Objects.requireNonNull;

import com.azure.cosmos.models.FeedResponse;
import com.fasterxml.jackson.databind.JsonNode;
import dev.failsafe.ExecutionContext;
import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import kith.model.Costs.Meter;
import kith.model.KithException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Waits for the SDK's requests: with a time limit, metered, and again after a passing fault. */
final class Calls {
  private static final Logger LOG = LoggerFactory.getLogger(Calls.class);

  private static final Duration REPLY_TIME = Duration.ofSeconds(15);
  private static final int MOST_ATTEMPTS = 12;
  private static final long FIRST_PAUSE_MILLIS = 5;
  private static final long LONGEST_PAUSE_MILLIS = 1000;

  /** The SDK fetches a page ahead, which is wasted at each stop, so stops are rare. */
  private static final int MOST_PAGES = 16;

  private static final RetryPolicy<Object> PROMPT = policy(Duration.ofSeconds(20));
  private static final RetryPolicy<Object> PATIENT = policy(Duration.ofMinutes(2));

  private final KithException.Cause ofSettings;

  /** A wrong setting is the operator's mistake at the start, and an outage to an app later. */
  Calls(KithException.Cause ofSettings) {
    this.ofSettings = ofSettings;
  }

  private static RetryPolicy<Object> policy(Duration patience) {
    return RetryPolicy.builder()
        .handleIf(failure -> failure instanceof Fault fault && fault.isPassing())
        .withMaxAttempts(MOST_ATTEMPTS)
        .withMaxDuration(patience)
        .withDelayFn(Calls::pause)
        .build();
  }

  private static Duration pause(ExecutionContext<Object> context) {
    long ceiling =
        Math.min(LONGEST_PAUSE_MILLIS, FIRST_PAUSE_MILLIS << (context.getAttemptCount() - 1));
    Fault fault = context.getLastException();
    LOG.debug("Trying again after {}", fault.getMessage());
    return fault.pause().plusMillis(ThreadLocalRandom.current().nextLong(ceiling / 2, ceiling));
  }

  <R> R retrying(Supplier<R> attempt) {
    return run(PROMPT, attempt);
  }

  /** For bulk work, which would rather be slow than fail. */
  <R> R retryingPatiently(Supplier<R> attempt) {
    return run(PATIENT, attempt);
  }

  private <R> R run(RetryPolicy<Object> policy, Supplier<R> attempt) {
    try {
      return Failsafe.with(policy).get(attempt::get);
    } catch (Fault fault) {
      throw fault.explained(ofSettings);
    } catch (FailsafeException interrupted) {
      throw KithException.unavailable("Kith is stopping");
    }
  }

  /** One attempt, which fails with a {@link Fault}. */
  static <R> R await(Mono<R> request) {
    try {
      return requireNonNull(request.block(REPLY_TIME));
    } catch (RuntimeException e) {
      throw Fault.of(e);
    }
  }

  static <R> R await(Meter meter, Mono<R> request, ToDoubleFunction<R> charge) {
    try {
      R reply = await(request);
      meter.documentTrip(charge.applyAsDouble(reply));
      return reply;
    } catch (Fault fault) {
      meter.documentTrip(fault.charge());
      throw fault;
    }
  }

  /** The first few pages, at least one. A fault after the first only cuts them short. */
  List<FeedResponse<JsonNode>> pages(Meter meter, Supplier<Flux<FeedResponse<JsonNode>>> request) {
    return retrying(
        () -> {
          List<FeedResponse<JsonNode>> arrived = new CopyOnWriteArrayList<>();
          try {
            await(request.get().take(MOST_PAGES).doOnNext(arrived::add).last());
          } catch (Fault fault) {
            meter.documentTrip(fault.charge());
            if (arrived.isEmpty()) {
              throw fault;
            }
          }
          List<FeedResponse<JsonNode>> pages = List.copyOf(arrived);
          for (FeedResponse<JsonNode> page : pages) {
            meter.documentTrip(page.getRequestCharge());
            meter.documents(page.getResults().size());
          }
          return pages;
        });
  }
}
