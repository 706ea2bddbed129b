"""What several servers share through Redis. Each gets by alone while Redis is away."""
