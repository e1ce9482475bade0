<!-- Two SO-101 arms side by side. Commands and Cartesian teleoperation use the left; joint teleoperation drives both. -->
<mujoco model="so101_pair">
  <option timestep="0.005"/>
  <asset><model name="arm" file="so101.xml"/></asset>
  <worldbody>
    <body name="bench">
      <attach model="arm" body="base" prefix="left_"/>
      <frame pos="0 -0.42 0"><attach model="arm" body="base" prefix="right_"/></frame>
    </body>
  </worldbody>
  <keyframe>
    <key name="home" qpos="0 -0.66 0.07 1.58 -1.52 0.28  0 -0.66 0.07 1.58 -1.52 0.28"/>
    <key name="rest" qpos="0 -1.6 1.4 1.0 -1.52 0  0 -1.6 1.4 1.0 -1.52 0"/>
  </keyframe>
</mujoco>
