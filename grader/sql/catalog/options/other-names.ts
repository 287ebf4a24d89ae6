// Connectors and formats that exist, from Apache or from others, and that we do not model. A name that is not here is
// taken for a mistake.

export const SOURCES_ONLY: readonly string[] = ['datagen', 'faker', 'savepoint', 'socket', 'nexmark'];

export const SINKS_ONLY: readonly string[] = ['print', 'blackhole'];

export const OTHER_CONNECTORS: readonly string[] = [
  ...SOURCES_ONLY,
  ...SINKS_ONLY,
  ...`filesystem hive values dynamic-kafka pulsar upsert-pulsar kinesis kinesis-legacy firehose dynamodb sqs
      elasticsearch-6 elasticsearch-7 elasticsearch-8 opensearch opensearch-2 hbase-1.4 hbase-2.2 hbase-2.6 mongodb
      cassandra kudu rabbitmq rocketmq redis pubsub prometheus http http-sink http-async-sink rest-lookup influxdb mqtt
      pravega pinot paimon iceberg hudi delta fluss doris starrocks clickhouse bigquery bigtable snowflake tidb oceanbase
      confluent`.split(/\s+/),
  ...'mysql postgres oracle sqlserver db2 mongodb tidb oceanbase vitess'.split(' ').map((name) => `${name}-cdc`),
];

export const FILE_FORMATS: readonly string[] = ['parquet', 'orc', 'sequence-file'];

export const OTHER_FORMATS: readonly string[] = [
  ...['changelog-json', 'avro-glue', 'avro-apicurio', 'protobuf-confluent'],
  ...['avro', 'json', 'proto'].flatMap((name) => [`${name}-registry`, `${name}-debezium-registry`]),
];
