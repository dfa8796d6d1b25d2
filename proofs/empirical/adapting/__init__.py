"""Finding an algorithm in a script or notebook, and calling it through whichever interface it has.

All of it runs in the audited code's own process, so it imports only numpy and the standard library.
`finding.readings_of` is the way in.
"""
