<!--
  The SO-101 follower arm. Joint places, axes and ranges are those that TheRobotStudio publishes for the
  "new" calibration, where zero is the middle of each range. The shapes are our own simplified drawing.
  At zero every link's frame is parallel to the base's: x forward, y left, z up.
-->
<mujoco model="so101">
  <compiler angle="radian"/>
  <option timestep="0.005"/>

  <default>
    <!-- A Feetech STS3215 at 12 V stalls at 2.9 N·m and runs free at 4.7 rad/s, which gives the damping. -->
    <joint axis="0 1 0" damping="0.6" frictionloss="0.05" armature="0.028"/>
    <position kp="600" kv="4" forcerange="-2.9 2.9" inheritrange="1"/>
    <default class="shell">
      <geom contype="0" conaffinity="0" group="2" density="600" rgba="0.93 0.93 0.91 1"/>
      <default class="plate"><geom type="box"/></default>
      <default class="boss"><geom type="cylinder" zaxis="0 1 0"/></default>
      <default class="accent"><geom rgba="1 0.45 0.1 1"/></default>
      <default class="dark"><geom rgba="0.13 0.14 0.16 1"/></default>
      <default class="servo"><geom type="mesh" mesh="servo" density="1400" rgba="0.13 0.14 0.16 1"/></default>
      <default class="horn"><geom type="cylinder" zaxis="0 1 0" rgba="0.62 0.65 0.7 1"/></default>
    </default>
    <default class="solid">
      <geom type="box" group="3" mass="0"/>
      <default class="pad"><geom condim="6" friction="1 0.005 0.0005" solref="0.01 1" priority="1"/></default>
    </default>
  </default>

  <asset>
    <mesh name="servo" builtin="supersphere" params="12 0.15 0.15" scale="0.0226 0.0185 0.0124"/>
    <mesh name="foot" builtin="supersphere" params="20 0.35 0.1" scale="0.046 0.055 0.005"/>
    <mesh name="tower" builtin="supersphere" params="16 0.3 0.12" scale="0.021 0.026 0.033"/>
    <mesh name="cradle" builtin="supersphere" params="16 0.25 0.25" scale="0.019 0.0235 0.041"/>
    <mesh name="cuff" builtin="supersphere" params="16 0.25 0.25" scale="0.015 0.0235 0.0175"/>
    <mesh name="palm" builtin="supersphere" params="16 0.25 0.25" scale="0.018 0.0235 0.024"/>
    <mesh name="fixed_finger" vertex="
      0.03 -0.016 -0.034   0.03 0.016 -0.034   0.03 -0.016 -0.015   0.03 0.016 -0.015
      0.06 -0.012 -0.029   0.06 0.012 -0.029   0.084 -0.0075 -0.0095   0.084 0.0075 -0.0095
      0.1044 -0.0045 -0.0135   0.1044 0.0045 -0.0135   0.1044 -0.0045 -0.0095   0.1044 0.0045 -0.0095"/>
    <mesh name="moving_finger" vertex="
      0.014 -0.016 0.01   0.014 0.016 0.01   0.014 -0.016 -0.001   0.014 0.016 -0.001
      0.045 -0.011 0.007   0.045 0.011 0.007   0.06 -0.0075 -0.0063   0.06 0.0075 -0.0063
      0.0808 -0.0045 -0.0068   0.0808 0.0045 -0.0068   0.08 -0.0045 -0.0106   0.08 0.0045 -0.0106"/>
  </asset>

  <worldbody>
    <body name="base">
      <geom class="shell" type="mesh" mesh="foot" pos="0.02 0 0.005"/>
      <geom class="shell" type="mesh" mesh="tower" pos="-0.003 0 0.037"/>
      <geom class="servo" pos="0.0263 0 0.0437" zaxis="0 1 0"/>
      <geom class="dark" type="box" pos="-0.026 0 0.045" size="0.003 0.021 0.017"/>
      <geom class="dark" type="cylinder" pos="0.048 0.039 0.01" size="0.004 0.001"/>
      <geom class="dark" type="cylinder" pos="0.048 -0.039 0.01" size="0.004 0.001"/>
      <geom class="dark" type="cylinder" pos="-0.008 0.041 0.01" size="0.004 0.001"/>
      <geom class="dark" type="cylinder" pos="-0.008 -0.041 0.01" size="0.004 0.001"/>
      <geom class="solid" pos="0.02 0 0.005" size="0.046 0.055 0.005"/>
      <geom class="solid" pos="0.01 0 0.037" size="0.039 0.026 0.033" contype="0"/>

      <body name="shoulder" pos="0.0388353 0 0.0624">
        <joint name="shoulder_pan" axis="0 0 -1" range="-1.91986 1.91986"/>
        <geom class="shell" type="cylinder" pos="0 0 0.005" size="0.0195 0.004"/>
        <geom class="shell" type="cylinder" pos="0 0 -0.043" size="0.0195 0.004"/>
        <geom class="plate" pos="0.012 0 0.005" size="0.012 0.0195 0.004"/>
        <geom class="plate" pos="0.012 0 -0.043" size="0.012 0.0195 0.004"/>
        <geom class="horn" zaxis="0 0 1" pos="0 0 0.0095" size="0.009 0.001"/>
        <geom class="shell" type="mesh" mesh="cradle" pos="0.0314 0 -0.006"/>
        <geom class="servo" pos="0.0304 0 0.0416" zaxis="1 0 0"/>
        <geom class="solid" pos="0.0314 0 -0.006" size="0.018 0.023 0.041" conaffinity="0"/>

        <body name="upper_arm" pos="0.0303992 0 0.0542">
          <joint name="shoulder_lift" range="-1.74533 1.74533"/>
          <geom class="boss" pos="0 0.028 0" size="0.013 0.004"/>
          <geom class="boss" pos="0 -0.028 0" size="0.013 0.004"/>
          <geom class="horn" size="0.008 0.033"/>
          <geom class="plate" pos="0 0.028 0.03" size="0.012 0.004 0.03"/>
          <geom class="plate" pos="0 -0.028 0.03" size="0.012 0.004 0.03"/>
          <geom class="boss" pos="0 0 0.06" size="0.012 0.032"/>
          <geom class="plate" pos="0 0 0.08" size="0.011 0.0205 0.02"/>
          <geom class="accent" type="box" pos="0 0 0.083" size="0.0115 0.021 0.003"/>
          <geom class="shell" type="mesh" mesh="cuff" pos="0 0 0.11257"/>
          <geom class="servo" pos="0.0155 0 0.11257"/>
          <geom class="solid" pos="0 0 0.032" size="0.012 0.032 0.04"/>
          <geom class="solid" pos="0 0 0.1" size="0.013 0.023 0.03"/>

          <body name="lower_arm" pos="0.028 0 0.11257">
            <joint name="elbow_flex" range="-1.69 1.69"/>
            <geom class="boss" pos="0 0.028 0" size="0.013 0.004"/>
            <geom class="boss" pos="0 -0.028 0" size="0.013 0.004"/>
            <geom class="horn" size="0.008 0.033"/>
            <geom class="plate" pos="0.025 0.028 0" size="0.025 0.004 0.012"/>
            <geom class="plate" pos="0.025 -0.028 0" size="0.025 0.004 0.012"/>
            <geom class="boss" pos="0.05 0 0" size="0.012 0.032"/>
            <geom class="plate" pos="0.073 0 0" size="0.023 0.0205 0.011"/>
            <geom class="accent" type="box" pos="0.076 0 0" size="0.003 0.021 0.0115"/>
            <geom class="shell" type="mesh" mesh="cuff" pos="0.104 0 0.004"/>
            <geom class="servo" pos="0.1224 0 0.0052"/>
            <geom class="solid" pos="0.025 0 0" size="0.037 0.032 0.012"/>
            <geom class="solid" pos="0.103 0 0.003" size="0.041 0.023 0.015"/>

            <body name="wrist" pos="0.1349 0 0.0052">
              <joint name="wrist_flex" range="-1.65806 1.65806"/>
              <geom class="boss" pos="0 0.026 0" size="0.013 0.004"/>
              <geom class="boss" pos="0 -0.026 0" size="0.013 0.004"/>
              <geom class="horn" size="0.008 0.031"/>
              <geom class="plate" pos="0.014 0.026 0" size="0.014 0.004 0.012"/>
              <geom class="plate" pos="0.014 -0.026 0" size="0.014 0.004 0.012"/>
              <geom class="plate" pos="0.028 0 0" size="0.007 0.03 0.015"/>
              <geom class="servo" pos="0.0424 0.008 0" euler="0 0 1.5708"/>
              <geom class="solid" pos="0.024 0 0" size="0.036 0.03 0.015"/>

              <!-- The maker's zero for this joint leaves the hand rolled by 2.8°. -->
              <body name="hand" pos="0.0611 -0.000177 0" euler="0.0486795 0 0">
                <joint name="wrist_roll" axis="-1 0 0" range="-2.74385 2.84121"/>
                <site name="gripperframe" pos="0.0981274 -0.000218 -0.0079" group="3"/>
                <geom class="horn" zaxis="1 0 0" pos="0.001 0 0" size="0.012 0.002"/>
                <geom class="shell" type="mesh" mesh="palm" pos="0.021 0 -0.012"/>
                <geom class="servo" pos="0.0234 0 0.0077" zaxis="1 0 0"/>
                <geom class="accent" type="mesh" mesh="fixed_finger"/>
                <geom class="dark" type="box" pos="0.0954 0 -0.0089" size="0.009 0.0048 0.001"/>
                <geom class="solid" pos="0.021 0 -0.003" size="0.017 0.022 0.032"/>
                <geom class="pad" type="mesh" mesh="fixed_finger"/>
                <geom class="pad" pos="0.0954 0 -0.0099" size="0.009 0.0048 0.002"/>

                <camera name="wrist" pos="0.046 0.052 0" xyaxes="0 0 1  0.5 0.866 0"/>
                <geom class="plate" pos="0.026 0.033 -0.006" size="0.0025 0.013 0.009"/>
                <geom class="plate" pos="0.034 0.059 0" size="0.003 0.017 0.017" euler="0 0 -0.5236"/>
                <geom class="dark" type="cylinder" fromto="0.035 0.0584 0  0.0435 0.0535 0" size="0.007"/>
                <geom class="solid" pos="0.035 0.058 0" size="0.005 0.017 0.017" euler="0 0 -0.5236"/>

                <body name="jaw" pos="0.0234 0 0.0202">
                  <joint name="gripper" axis="0 -1 0" range="-0.174533 1.74533"/>
                  <geom class="accent" type="cylinder" zaxis="0 1 0" pos="0 0.0205 0" size="0.01 0.002"/>
                  <geom class="accent" type="cylinder" zaxis="0 1 0" pos="0 -0.0205 0" size="0.01 0.002"/>
                  <geom class="horn" size="0.006 0.0235"/>
                  <geom class="accent" type="box" pos="0.009 0.0205 0.004" size="0.009 0.002 0.006"/>
                  <geom class="accent" type="box" pos="0.009 -0.0205 0.004" size="0.009 0.002 0.006"/>
                  <geom class="accent" type="box" pos="0.017 0 0.0045" size="0.003 0.0225 0.0055"/>
                  <geom class="accent" type="mesh" mesh="moving_finger"/>
                  <geom class="dark" type="box" pos="0.0713 0 -0.0094" size="0.009 0.0048 0.001" euler="0 0.21 0"/>
                  <geom class="pad" type="mesh" mesh="moving_finger"/>
                  <geom class="pad" pos="0.0715 0 -0.0084" size="0.009 0.0048 0.002" euler="0 0.21 0"/>
                </body>
              </body>
            </body>
          </body>
        </body>
      </body>
    </body>
  </worldbody>

  <actuator>
    <position name="shoulder_pan" joint="shoulder_pan"/>
    <position name="shoulder_lift" joint="shoulder_lift"/>
    <position name="elbow_flex" joint="elbow_flex"/>
    <position name="wrist_flex" joint="wrist_flex"/>
    <position name="wrist_roll" joint="wrist_roll"/>
    <position name="gripper" joint="gripper" forcerange="-1.2 1.2"/>
  </actuator>

  <keyframe>
    <key name="rest" qpos="0 -1.6 1.4 1.0 -1.52 0"/>
  </keyframe>
</mujoco>
