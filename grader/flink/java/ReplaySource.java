import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkGeneratorSupplier;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.legacy.table.connector.source.SourceFunctionProvider;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.streaming.api.functions.source.legacy.RichSourceFunction;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.ScanTableSource;
import org.apache.flink.table.connector.source.abilities.SupportsWatermarkPushDown;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.util.clock.RelativeClock;
import org.apache.flink.util.clock.SystemClock;

/** Emits a table's events. It makes the watermarks itself, as Kafka's source does, so none waits for a timer. */
final class ReplaySource implements ScanTableSource, SupportsWatermarkPushDown {
  private final String table;
  private final DataType type;
  private final ChangelogMode mode;
  private WatermarkStrategy<RowData> strategy = WatermarkStrategy.noWatermarks();

  ReplaySource(String table, DataType type, ChangelogMode mode) {
    this.table = table;
    this.type = type;
    this.mode = mode;
  }

  public ChangelogMode getChangelogMode() { return mode; }

  public void applyWatermark(WatermarkStrategy<RowData> declared) { strategy = declared; }

  public String asSummaryString() { return table; }

  public DynamicTableSource copy() {
    ReplaySource copy = new ReplaySource(table, type, mode);
    copy.strategy = strategy;
    return copy;
  }

  public ScanRuntimeProvider getScanRuntimeProvider(ScanContext context) {
    return SourceFunctionProvider.of(new Feed(table, (RowType) type.getLogicalType(), strategy), false);
  }

  static final class Feed extends RichSourceFunction<RowData> implements WatermarkGeneratorSupplier.Context, WatermarkOutput {
    final String table;
    volatile long watermark = Long.MIN_VALUE;

    private final RowType type;
    private final WatermarkStrategy<RowData> strategy;
    private final BlockingQueue<JsonNode> events = new LinkedBlockingQueue<>();
    private final Semaphore handled = new Semaphore(0);
    private transient SourceContext<RowData> output;
    private volatile boolean cancelled;

    Feed(String table, RowType type, WatermarkStrategy<RowData> strategy) {
      this.table = table;
      this.type = type;
      this.strategy = strategy;
    }

    void offer(JsonNode event) { events.add(event); }

    boolean awaitHandled() throws InterruptedException { return handled.tryAcquire(50, TimeUnit.MILLISECONDS); }

    public void open(OpenContext context) { Replay.current.feeds.add(this); }

    public void run(SourceContext<RowData> context) throws Exception {
      output = context;
      WatermarkGenerator<RowData> generator = strategy.createWatermarkGenerator(this);
      while (!cancelled && !Replay.current.finished) {
        JsonNode event = events.poll(5, TimeUnit.MILLISECONDS);
        if (event == null) continue;
        synchronized (context.getCheckpointLock()) {
          if (event.has("watermark")) emitWatermark(new Watermark(event.get("watermark").asLong()));
          for (JsonNode change : event.path("changes")) {
            context.collect(Values.toRow(change.get("kind").asText(), change.get("row"), type));
            generator.onEvent(Values.toRow("+I", change.get("row"), type), Long.MIN_VALUE, this);
            generator.onPeriodicEmit(this);
          }
        }
        handled.release();
      }
    }

    public void emitWatermark(Watermark next) {
      if (next.getTimestamp() <= watermark) return;
      watermark = next.getTimestamp();
      output.emitWatermark(new org.apache.flink.streaming.api.watermark.Watermark(watermark));
    }

    public void cancel() { cancelled = true; }

    public void markIdle() {}

    public void markActive() {}

    public MetricGroup getMetricGroup() { return getRuntimeContext().getMetricGroup(); }

    public RelativeClock getInputActivityClock() { return SystemClock.getInstance(); }
  }
}
