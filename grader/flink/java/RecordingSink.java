import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import org.apache.flink.streaming.api.functions.sink.legacy.SinkFunction;
import org.apache.flink.table.catalog.TableDistribution;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.sink.abilities.SupportsBucketing;
import org.apache.flink.table.connector.sink.abilities.SupportsPartitioning;
import org.apache.flink.table.connector.sink.legacy.SinkFunctionProvider;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.DataType;
import org.apache.flink.types.Row;

/**
 * Hands every change to the replay. With no mode, it takes what the query emits. Partitions and buckets only say where
 * a row is stored, so it takes any.
 */
record RecordingSink(ChangelogMode mode, DataType type) implements DynamicTableSink, SupportsPartitioning, SupportsBucketing {
  public ChangelogMode getChangelogMode(ChangelogMode requested) { return mode == null ? requested : mode; }

  public DynamicTableSink copy() { return this; }

  public String asSummaryString() { return "sink"; }

  public void applyStaticPartition(Map<String, String> partition) {}

  public Set<TableDistribution.Kind> listAlgorithms() { return EnumSet.allOf(TableDistribution.Kind.class); }

  public boolean requiresBucketCount() { return false; }

  public SinkRuntimeProvider getSinkRuntimeProvider(Context context) {
    return SinkFunctionProvider.of(new OfRowData(context.createDataStructureConverter(type)));
  }

  /** For an INSERT. */
  static final class OfRowData implements SinkFunction<RowData> {
    private final DataStructureConverter converter;

    OfRowData(DataStructureConverter converter) { this.converter = converter; }

    public void invoke(RowData row, SinkFunction.Context context) {
      ReplayConnector.open(converter);
      Replay.current.record((Row) converter.toExternal(row));
    }
  }

  /** For a bare query. */
  static final class OfRows implements SinkFunction<Row> {
    public void invoke(Row row, SinkFunction.Context context) { Replay.current.record(row); }
  }
}
