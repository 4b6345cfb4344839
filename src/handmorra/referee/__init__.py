"""The referee: a state machine from throws and inputs to events. It knows no hands or clock."""
