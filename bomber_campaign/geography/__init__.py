"""The world the missions are flown over: outlines, projection, routes and framing. No Qt."""
