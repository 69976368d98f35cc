from lantern_plugin import Lanterns


class MyLanterns(Lanterns):
    # Delete the # below to stop the stopwatch.
    #def timed(self, state): return False
    pass
