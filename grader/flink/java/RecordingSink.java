import org.apache.flink.streaming.api.functions.sink.legacy.SinkFunction;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.sink.legacy.SinkFunctionProvider;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.DataType;
import org.apache.flink.types.Row;

/** Hands every change to the replay. */
record RecordingSink(ChangelogMode mode, DataType type) implements DynamicTableSink {
  public ChangelogMode getChangelogMode(ChangelogMode requested) { return mode; }

  public DynamicTableSink copy() { return this; }

  public String asSummaryString() { return "sink"; }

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
