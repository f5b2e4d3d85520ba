"""The MQTT feed of the public tables, for signs and dashboards."""
