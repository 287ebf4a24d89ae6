-- A window worked for the ledger. Would a longer one do for the screen?
SELECT store, SUM(amount) AS revenue
FROM TABLE(TUMBLE(TABLE sales, DESCRIPTOR(sale_time), INTERVAL '1' DAY))
GROUP BY store, window_start, window_end;
