// Instances for `shapesat rules check`, for the rules whose guards random instances seldom meet.
